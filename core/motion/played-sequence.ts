import type { SequenceKey, SequenceTimeline } from "../rig/sequence";
import type { Timeline } from "../rig/timelines";
import type { Motion } from "./motion";

/** A sequence timeline as its animation plays it. */
export interface PlayedSequence {
	readonly timeline: Timeline;
	readonly keys: readonly SequenceKey[];
	/** Of frames. */
	readonly count: number;
	/** For how many seconds a key is in force: until the next key, or the animation's end. */
	readonly spanOf: (key: SequenceKey) => number;
}

/** Nothing when the sequence has only one frame to show, or the animation no end. */
export function playedSequence(
	{ timeline, keys, sequence }: SequenceTimeline,
	motion: Motion,
): PlayedSequence | undefined {
	if (!sequence || sequence.count < 2 || motion.isPlayedBySlider) return undefined;
	const spanOf = ({ index, time }: SequenceKey): number => (keys[index + 1]?.time ?? motion.duration) - time;
	return { timeline, keys, count: sequence.count, spanOf };
}
