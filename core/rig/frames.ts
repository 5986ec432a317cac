/** In seconds. Exports keep four decimals of a time, and people three. */
export const SAME_TIME = 0.001;

export function isOnFrame(time: number, fps: number): boolean {
	return Math.abs(time - Math.round(time * fps) / fps) < SAME_TIME;
}
