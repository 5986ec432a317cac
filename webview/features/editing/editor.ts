import { computed, effect, signal } from "@preact/signals";
import type { Playhead } from "../../../core/protocol/picture-intents";
import type { TimelineRow } from "../../../core/protocol/scene";
import type { Axes } from "../../../core/protocol/world-transform";
import { addressOf, type FrameSlot } from "../../../runtime/frame";
import type { RigSession } from "../../state/rig-session";
import type { Box } from "./drag-geometry";

/** What an edit is measured against: a picture of one version of the text. */
export interface Baseline {
	readonly version: number;
	/** Undefined in the setup pose. */
	readonly at: Playhead | undefined;
	readonly pose: readonly Axes[];
	readonly timelines: readonly TimelineRow[];
}

export interface EditorProps {
	readonly editor: Editor;
}

/** Editing from the picture: whether it is on, what is selected, and what an edit would start from. */
export class Editor {
	/** No drag or key in the panel changes the file unless this is on. It is never saved, so it is always a fresh choice. */
	readonly isOn = signal(false);
	/** What a drag on the stage takes hold of. */
	readonly target = signal<"vertices" | "bones">("vertices");
	readonly isBlending = signal(false);
	/** The edit that the user is making. There is one at a time. */
	current: { cancel(): void } | undefined;

	readonly chosenSlot = signal<string | null>(null);
	/** `of` names the attachment, since the slot may come to show another. */
	private readonly selection = signal<{ readonly of: string; readonly vertices: readonly number[] } | null>(null);
	/** While one is drawn on the stage. */
	readonly box = signal<Box | null>(null);

	/** The slot whose vertices can be dragged. */
	readonly slot = computed(() =>
		this.session.picture.value?.frame.slots.find((slot) => slot.name === this.chosenSlot.value && canDeform(slot)),
	);

	readonly vertices = computed((): readonly number[] => {
		const [slot, selected] = [this.slot.value, this.selection.value];
		if (!slot || selected?.of !== JSON.stringify(addressOf(slot))) return [];
		return selected.vertices.filter((vertex) => vertex * 2 < slot.vertices.length);
	});

	readonly bone = computed(() => {
		const { picture, cursor } = this.session;
		return picture.value?.frame.bones.find(({ name, active }) => active && name === cursor.selectedBone.value);
	});

	/** Nobody can aim at what is moving. */
	readonly isOnStage = computed(() => this.isOn.value && !this.session.playback.playing.value);
	/** The animation's timelines as the text has them. Those on show also have the key that a pending edit would make. */
	readonly writtenTimelines = signal<readonly TimelineRow[]>([]);
	/** The version of the text that is loaded. */
	readonly textVersion = computed(() => this.session.rig.value?.documentVersion ?? null);
	/** The version of the text that an edit has been sent for. A picture of it is no baseline for the next. */
	readonly sentVersion = signal<number | null>(null);

	/** Why nothing can be edited at present. */
	readonly obstacle = computed((): string | undefined => {
		const { notices, playback } = this.session;
		if (!this.isOn.value) return "Editing is off.";
		if (notices.value.has("load") || notices.value.get("pose")?.severity === "error") {
			return "The picture is out of date. Fix the text first.";
		}
		if (this.textVersion.value === null) return "Editing needs the rig's text open in an editor.";
		const isMixed = playback.crossfade.value || playback.layers.list.value.length > 0;
		return isMixed ? "Remove the layers and the crossfade to edit one animation." : undefined;
	});

	/** Undefined while the picture is catching up with the text or the playhead. */
	readonly baseline = computed((): Baseline | undefined => {
		const { picture, rig, poseRequest, pendingEdit, playback } = this.session;
		const [shown, version, animation] = [picture.value, this.textVersion.value, playback.animation.value];
		if (!shown || this.obstacle.value || version === null || version === this.sentVersion.value) return undefined;
		const isCurrent = shown.rig === rig.value && shown.request === poseRequest.value;
		if (!isCurrent || playback.playing.value || pendingEdit.value || shown.rig.selection.trial) return undefined;
		return {
			version,
			at: animation === null ? undefined : { animation, time: playback.time.value },
			pose: shown.frame.bones.map(({ a, b, c, d }) => ({ a, b, c, d })),
			timelines: playback.timelines.value,
		};
	});

	constructor(readonly session: RigSession) {
		const { rig, playback, cursor } = session;
		session.effect(() => {
			if (!rig.value?.selection.trial) this.writtenTimelines.value = playback.timelines.value;
		});
		session.effect(() => {
			if (this.textVersion.value !== this.sentVersion.peek()) this.sentVersion.value = null;
		});
		// An edit is for the moment at which it was begun.
		session.effect(() => {
			playback.animation.value;
			if (!this.isOn.value) this.sayRefused(undefined);
			return () => void this.cancelEdit();
		});
		// The subject is sent anew after every edit, which must not undo a choice that was made on the stage.
		const cursorSlot = computed(() => cursor.subject.value?.attachment?.slot ?? cursor.subject.value?.slot);
		session.effect(() => {
			if (cursorSlot.value !== undefined) this.chosenSlot.value = cursorSlot.value;
		});
	}

	selectVertices(vertices: readonly number[]): void {
		const slot = this.slot.value;
		this.selection.value = slot ? { of: JSON.stringify(addressOf(slot)), vertices } : null;
	}

	/** True when there was one. */
	cancelEdit(): boolean {
		const { current } = this;
		current?.cancel();
		return current !== undefined;
	}

	async stepHistory(step: "undo" | "redo"): Promise<void> {
		this.cancelEdit();
		if (this.sentVersion.value !== null) await this.pictureCaughtUp();
		await this.session.call("stepHistory", step);
	}

	/** Resolves once there is a baseline, or an obstacle to one. */
	async pictureCaughtUp(): Promise<void> {
		let stop: (() => void) | undefined;
		await new Promise<void>((resolve) => {
			stop = effect(() => {
				if (this.baseline.value || this.obstacle.value !== undefined) resolve();
			});
		});
		stop?.();
	}

	sayRefused(reason: string | undefined): void {
		if (reason === undefined) this.session.setNotice("edit", null);
		else this.session.reportFailure("edit", `Not edited. ${reason}`);
	}
}

export function canDeform({ kind }: FrameSlot): boolean {
	return kind !== "region" && kind !== "point";
}
