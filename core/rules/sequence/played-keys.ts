import type { Motion } from "../../motion/motion";
import type { SequenceKey, SequenceTimeline } from "../../rig/sequence";

export interface PlayedKey extends SequenceKey {
	/** For how many seconds it is in force: until the next key, or the animation's end. */
	readonly span: number;
}

/** No keys when the sequence has only one frame to show, or the animation no end. */
export function playedKeys({ keys, sequence }: SequenceTimeline, motion: Motion): { keys: PlayedKey[]; count: number } {
	const count = sequence?.count ?? 0;
	if (count < 2 || motion.isPlayedBySlider) return { keys: [], count };
	return {
		keys: keys.map((key) => ({ ...key, span: (keys[key.index + 1]?.time ?? motion.duration) - key.time })),
		count,
	};
}
