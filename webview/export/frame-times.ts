import { frameFrom, timeOfFrame } from "../state/frames";

const MOST_FRAMES = 10_000;

/** A loop leaves out its end, which is its start again. Throws when there would be too many frames. */
export function frameTimes(duration: number, fps: number, loops: boolean): number[] {
	const count = Math.max(1, frameFrom(duration, fps) + (loops ? 0 : 1));
	if (count > MOST_FRAMES) throw new Error(`An animation has ${count} frames, and the limit is ${MOST_FRAMES}.`);
	return Array.from({ length: count }, (_, frame) => Math.min(duration, timeOfFrame(frame, fps)));
}
