import { batch, computed, type ReadonlySignal } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { SceneSelection } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { EventKey } from "../../runtime/description";
import type { PoserWorker } from "../worker/poser-worker";
import { type LoadedRig, loadRig, type RigContent } from "./loaded-rig";
import { loadPages, releasePages } from "./pages";
import { outdatedNotice, rigNotices } from "./rig-notices";
import { SceneRelay } from "./scene-relay";
import type { Question, SessionScope } from "./session-scope";

/** Keeps the session's `rig` loaded with the skins and animations that are wanted. */
export class RigLoader {
	private poser: PoserWorker | undefined;
	private idle: { readonly poser: PoserWorker; readonly relay: SceneRelay } | undefined;
	private readonly relay = new SceneRelay();

	// Selections are compared as text, so that an equal one asks for nothing.
	private readonly wantedText = computed(() => JSON.stringify(this.wanted.value));
	private readonly wholeText = computed(() => {
		const scene = this.scope.rig.value?.scene;
		return scene && JSON.stringify({ skins: scene.skinNames, animations: scene.animationNames });
	});

	/** A selection of everything. */
	readonly whole = computed((): SceneSelection | undefined => this.wholeText.value && JSON.parse(this.wholeText.value));

	/** The loaded rig, once it holds all that is wanted. */
	readonly ready = computed((): LoadedRig | null => {
		const [rig, { skins, animations }] = [this.scope.rig.value, this.wanted.value];
		const holdsSkins = skins.every((name) => rig?.selection.skins.includes(name));
		return holdsSkins && animations.every((name) => rig?.selection.animations.includes(name)) ? rig : null;
	});

	constructor(
		private readonly scope: SessionScope,
		private readonly wanted: ReadonlySignal<SceneSelection>,
	) {
		scope.keepUpWith([scope.revision, this.wantedText], () => this.load().catch((error) => this.explain(error)));
		scope.ended.addEventListener("abort", () => this.release());
	}

	/** Loads a selection into a worker of its own, which ends with `job`. The stage's runtime must stay quick. */
	loadFor(job: AbortSignal, selection: SceneSelection): Promise<RigContent | null> {
		return loadRig(this.scope, selection, (version) => this.scope.host.posers.startFor(job, version));
	}

	/**
	 * Puts a question about a loaded rig to a second worker, which `job` ends if it has not answered by then. One that
	 * has answered is kept, so that the next question loads only what has changed.
	 */
	async askAside<Value>(
		job: AbortSignal,
		rig: RigContent,
		ask: (poser: PoserWorker) => Promise<Value>,
	): Promise<Value> {
		const { idle } = this;
		this.idle = undefined;
		const isUsable = idle?.poser.alive && idle.poser.version === rig.scene.version;
		if (!isUsable) idle?.poser.end();
		const { poser, relay } = isUsable
			? idle
			: { poser: await this.scope.host.posers.startFor(this.scope.ended, rig.scene.version), relay: new SceneRelay() };
		const end = (): void => poser.end();
		job.addEventListener("abort", end);
		try {
			job.throwIfAborted();
			await relay.send(rig.scene, rig.atlas?.text ?? null, poser);
			const answer = await ask(poser);
			this.idle = { poser, relay };
			return answer;
		} catch (error) {
			end();
			throw error;
		} finally {
			job.removeEventListener("abort", end);
		}
	}

	/** A plan for `query`: a question about all of the rig's skins, and perhaps all its animations. */
	askWholeRig<Value>(
		parts: "skins" | "skins and animations",
		ask: (content: RigContent) => Promise<Value>,
	): Question<Value> | null {
		this.scope.revision.value;
		const whole = this.whole.value;
		if (!whole) return null;
		return async () => {
			const job = new AbortController();
			try {
				const selection = parts === "skins" ? { ...whole, animations: [] } : whole;
				const content = await this.loadFor(AbortSignal.any([job.signal, this.scope.ended]), selection);
				return content && (await ask(content));
			} finally {
				job.abort();
			}
		};
	}

	private async load(): Promise<void> {
		const { scope } = this;
		const selection = this.wanted.value;
		const content = await loadRig(scope, selection, (version) => this.poserFor(version), this.relay);
		if (content === null) return;
		const durations = new Map<string, number>();
		const events = new Map<string, readonly EventKey[]>();
		for (const name of content.timelines.keys()) {
			durations.set(name, await content.poser.call("duration", name));
			events.set(name, await content.poser.call("events", name));
		}
		const [sampling, artFit] = await Promise.all([content.poser.call("pages"), content.poser.call("artFit")]);
		const previous = scope.rig.value?.pages ?? [];
		const pages = await loadPages(content.atlas?.pages ?? [], previous, (uri) => scope.call("readArt", { uri }));
		const rig = { ...content, selection, durations, events, sampling, artFit, pages };
		batch(() => {
			scope.rig.value = rig;
			const notices = rigNotices(rig, () => void scope.call("pickAtlas", null));
			for (const [source, notice] of Object.entries(notices)) scope.setNotice(source, notice);
		});
		releasePages(previous, pages);
		if (scope.ended.aborted) this.release();
	}

	private async poserFor(version: RuntimeVersion): Promise<PoserWorker> {
		if (this.poser?.alive && this.poser.version === version) return this.poser;
		const next = await this.scope.host.posers.start(version);
		this.poser?.end("Another version's runtime took its place.");
		this.poser = next;
		if (this.scope.ended.aborted) this.release();
		return next;
	}

	private explain(error: unknown): void {
		const text = errorMessage(error);
		this.scope.setNotice("load", this.scope.rig.value ? outdatedNotice(text) : { severity: "error", text });
	}

	private release(): void {
		this.poser?.end("Another rig is on show.");
		releasePages(this.scope.rig.peek()?.pages ?? [], []);
	}
}
