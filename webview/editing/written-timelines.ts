import { effect } from "@preact/signals";
import type { TimelineRow } from "../../core/protocol/scene";
import { loadedRig } from "../state/loaded-rig";
import { timelines } from "../state/playback";
import { perRig } from "../state/remembered";

/** The animation's timelines as the text has them. Those on show also have the key that a trial would make. */
export const writtenTimelines = perRig<readonly TimelineRow[]>([]);

export function keepWrittenTimelines(): void {
	effect(() => {
		if (!loadedRig.value?.selection.trial) writtenTimelines.value = timelines.value;
	});
}
