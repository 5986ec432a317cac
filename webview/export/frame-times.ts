export const MOST_FRAMES = 10_000;

/** Exports round a frame's time to four decimals, so a duration this near a whole number of frames is one. */
const FRAME_TOLERANCE = 0.02;

/** A loop leaves out its end, which is its start again. Throws when there would be too many frames. */
export function frameTimes(duration: number, fps: number, loops: boolean): number[] {
	const count = Math.max(1, Math.ceil(duration * fps - FRAME_TOLERANCE) + (loops ? 0 : 1));
	if (count > MOST_FRAMES) throw new Error(`An animation has ${count} frames, and the limit is ${MOST_FRAMES}.`);
	// Rounding up puts each frame at or after a key that was written for it.
	return Array.from({ length: count }, (_, frame) => Math.min(duration, Math.ceil((frame / fps) * 1e4 - 1e-6) / 1e4));
}
