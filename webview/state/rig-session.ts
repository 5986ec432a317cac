import { batch, computed, signal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { SceneSelection } from "../../core/protocol/scene";
import type { RevealTarget } from "../../core/protocol/subject";
import { PHYSICS_TIME_LIMIT, type PoseRequest } from "../../runtime/poser";
import { Camera } from "./camera";
import { Cursor } from "./cursor";
import { Outfit } from "./outfit";
import type { PageImage } from "./pages";
import type { Picture } from "./picture";
import { playLive } from "./play-live";
import { Playback } from "./playback";
import { RigLoader } from "./rig-loader";
import { SessionScope } from "./session-scope";
import { ViewOptions } from "./view-options";

/** A bone, a slot, or one vertex of a slot. */
export interface Clicked {
	readonly bone?: string;
	readonly slot?: string;
	readonly vertex?: number;
}

export interface SessionProps {
	readonly session: RigSession;
}

/**
 * The preview's state for one rig, made when the rig opens and disposed when another does. The picture is derived from
 * what the user chose, what the cursor asks for, and the last good scene. None of the three overwrites another.
 */
export class RigSession extends SessionScope {
	readonly playback: Playback = new Playback(this, () => this.cursor.subject.value?.timeline?.keyTimes);
	readonly cursor: Cursor = new Cursor(this, this.playback);
	readonly outfit = new Outfit(this, this.cursor);
	readonly camera = new Camera(this);
	readonly options = new ViewOptions(this);
	/** The edit that the picture shows and the text does not have yet. */
	readonly pendingEdit = signal<SceneSelection["trial"]>(undefined);

	/** The parts of the rig that the picture needs. */
	private readonly selection = computed((): SceneSelection => {
		const { playback, outfit } = this;
		const pinned = [outfit.focus.value ?? [], outfit.forced.value].flat();
		const skins = new Set([...outfit.wanted.value, ...pinned.map(({ skin }) => skin)]);
		skins.delete("default");
		const layered = playback.layers.list.value.map((layer) => layer.animation);
		const played = [playback.chosenAnimation.value, playback.crossfade.value?.from, ...layered];
		const animations = new Set(played.flatMap((name) => name ?? []));
		return {
			skins: [...skins],
			animations: [...animations],
			timelines: true,
			orLastGood: true,
			trial: this.pendingEdit.value,
		};
	});

	readonly loader = new RigLoader(this, this.selection);

	readonly poseRequest = computed(
		(): PoseRequest => ({
			...this.playback.request.value,
			skins: this.outfit.skins.value,
			focus: this.outfit.focus.value,
			hidden: this.outfit.hidden.value,
			solo: this.outfit.solo.value,
			forced: this.outfit.forced.value,
			sliders: this.outfit.sliders.value,
		}),
	);

	/** Goes up when playing the animation through has changed the rig's problems. */
	readonly playedRevision = signal(0);

	/** The last good picture. */
	readonly picture = signal<Picture | null>(null);
	/** True while a paused picture is behind the text, the cursor or the controls. */
	readonly isCatchingUp = computed(() => !this.playback.playing.value && this.stepsRunning.value > 0);

	/** What a click on the stage selected, until the user moves the cursor. */
	readonly clicked = signal<Clicked | null>(null);

	/** False without WebGL, and while its context is lost. */
	readonly canDrawArt = signal(true);

	// Each of these changes only when its content does, so that an edit of the rig uploads no texture.
	private readonly pages = computed(() => this.rig.value?.pages);
	private readonly samplingText = computed(() => JSON.stringify(this.rig.value?.sampling ?? []));

	/** The pages as their files have them. */
	readonly savedPages = computed((): readonly (PageImage | null)[] => {
		const [sampling, alphaMode] = [JSON.parse(this.samplingText.value), this.options.alphaMode.value];
		return (this.pages.value ?? []).map(({ image, premultiplied }, index) => {
			const isPremultiplied = alphaMode === "atlas" ? premultiplied : alphaMode === "premultiplied";
			return image && { image, premultiplied: isPremultiplied, sampling: sampling[index] };
		});
	});

	/** A page with a region that is being tried with another image. */
	readonly triedPage = signal<{ readonly original: ImageBitmap; readonly image: ImageBitmap } | undefined>(undefined);

	/** The pages as they are drawn. */
	readonly pageImages = computed((): readonly (PageImage | null)[] => {
		const [pages, tried] = [this.savedPages.value, this.triedPage.value];
		return tried
			? pages.map((page) => (page?.image === tried.original ? { ...page, image: tried.image } : page))
			: pages;
	});

	constructor(...parameters: ConstructorParameters<typeof SessionScope>) {
		super(...parameters);
		this.keepUpWith([this.loader.ready, this.poseRequest, this.cursor.subject], () => this.pose());
		this.on("subject", ({ moved }) => {
			if (moved) this.clicked.value = null;
		});
		playLive(this);
		this.on("play", ({ animation }) => {
			this.cursor.dismiss();
			this.playback.jumpTo(animation);
			this.playback.playing.value = true;
		});
	}

	/** Shows the frame that a link leads to. The user's outfit is kept, and comes back when the cursor moves. */
	showFrame(animation: string | null, time: number, skins: readonly string[] | null): void {
		batch(() => {
			this.cursor.dismiss();
			this.playback.playing.value = false;
			this.playback.jumpTo(animation, time);
			this.outfit.borrow(skins);
		});
	}

	/** Moves the cursor to something in the picture, which keeps its time and its skins. */
	reveal(target: RevealTarget): void {
		this.outfit.borrow(this.outfit.wanted.value);
		void this.call("reveal", { target, follow: false });
	}

	/** Takes back all that the cursor or a link changed, but for the playhead. */
	dismiss(): void {
		batch(() => {
			this.cursor.dismiss();
			this.outfit.borrow(null);
			this.clicked.value = null;
		});
	}

	private async pose(): Promise<void> {
		const [rig, request, subject] = [this.loader.ready.value, this.poseRequest.value, this.cursor.subject.value];
		if (rig === null) return;
		try {
			const posed = await rig.poser.call("pose", request);
			const applyFraming = await this.camera.frameAnimation(rig, request, posed.frame);
			if (this.loader.ready.value !== rig) return;
			const text = `Physics is left out after ${PHYSICS_TIME_LIMIT} seconds.`;
			batch(() => {
				this.setNotice("pose", posed.pastPhysicsLimit ? { severity: "info", text } : null);
				applyFraming();
				this.picture.value = { ...posed, rig, request, subject };
			});
		} catch (error) {
			const text = `The Spine ${rig.scene.version} runtime could not pose this rig. ${errorMessage(error)}`;
			if (this.loader.ready.value === rig) this.setNotice("pose", { severity: "error", text });
		}
	}
}
