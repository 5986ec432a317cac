/** Exports round a frame's time to four decimals, so a time within this part of a frame is on it. */
export const FRAME_TOLERANCE = 0.02;

/** The last frame that has begun by a time. */
export function frameAt(seconds: number, fps: number): number {
	return Math.floor(seconds * fps + FRAME_TOLERANCE);
}

/** The first frame that begins at or after a time. */
export function frameFrom(seconds: number, fps: number): number {
	return Math.ceil(seconds * fps - FRAME_TOLERANCE);
}

/** Rounded up, which puts it at or after a key that was written for the frame. */
export function timeOfFrame(frame: number, fps: number): number {
	return Math.ceil((frame / fps) * 1e4 - 1e-6) / 1e4;
}
