import { computed, effect } from "@preact/signals";
import type { Playhead } from "../../core/protocol/picture-intents";
import type { TimelineRow } from "../../core/protocol/scene";
import type { Axes } from "../../core/protocol/world-transform";
import { crossfade } from "../state/clock";
import { layers } from "../state/layers";
import { loadedRig } from "../state/loaded-rig";
import { notices } from "../state/notices";
import { picture, poseRequest } from "../state/picture";
import { perRig } from "../state/remembered";
import { animation, playing, time } from "../state/selection";
import { editing, trial } from "./mode";

/** What an edit is measured against: a picture of one version of the text. */
export interface Footing {
	readonly version: number;
	/** Undefined in the setup pose. */
	readonly at: Playhead | undefined;
	readonly pose: readonly Axes[];
	readonly timelines: readonly TimelineRow[];
}

/** The version of the text that an edit has been sent for. A picture of it is no footing for the next. */
export const spentVersion = perRig<number | null>(null);

/** The version of the text that is loaded. */
export const textVersion = computed((): number | null => loadedRig.value?.documentVersion ?? null);

/** Why nothing can be edited at present. */
export const obstacle = computed((): string | undefined => {
	if (!editing.value) return "Editing is off.";
	if (notices.value.has("load") || notices.value.get("pose")?.severity === "error") {
		return "The picture is out of date. Mend the text first.";
	}
	if (textVersion.value === null) return "Editing needs the rig's text open in an editor.";
	if (crossfade.value || layers.value.length > 0) return "Remove the layers and the crossfade to edit one animation.";
	return undefined;
});

/** Undefined while the picture is catching up with the text or the playhead. */
export const footing = computed((): Footing | undefined => {
	const [shown, version, name] = [picture.value, textVersion.value, animation.value];
	if (!shown || obstacle.value !== undefined || version === null || version === spentVersion.value) return undefined;
	const isCurrent = shown.rig === loadedRig.value && shown.request === poseRequest.value;
	if (!isCurrent || playing.value || trial.value || shown.rig.selection.trial) return undefined;
	return {
		version,
		at: name === null ? undefined : { animation: name, time: time.value },
		pose: shown.frame.bones.map(({ a, b, c, d }) => ({ a, b, c, d })),
		timelines: (name !== null && shown.rig.timelines.get(name)) || [],
	};
});

/** Resolves once there is a footing, or an obstacle to one. */
export async function pictureCaughtUp(): Promise<void> {
	let stop: (() => void) | undefined;
	await new Promise<void>((resolve) => {
		stop = effect(() => {
			if (footing.value || obstacle.value !== undefined) resolve();
		});
	});
	stop?.();
}
