import { rounded } from "../../../core/base/numbers";
import type { TimelineRow } from "../../../core/protocol/scene";

/** Exports round a frame's time to four decimals, and not all of them the same way. */
const SAME_MOMENT = 0.0002;

/** The time of a key at this moment, from the first of the rows that has one. */
export function keyTimeNear(seconds: number, rows: readonly TimelineRow[]): number | undefined {
	for (const { keyTimes } of rows) {
		const time = keyTimes.find((key) => Math.abs(key - seconds) < SAME_MOMENT);
		if (time !== undefined) return time;
	}
	return undefined;
}

/** The time to write for a moment: as other keys spell it, or else as an export would. */
export function timeToWrite(seconds: number, fps: number, rows: readonly TimelineRow[]): number {
	const frame = Math.round(seconds * fps) / fps;
	const exact = Math.abs(frame - seconds) < SAME_MOMENT ? frame : seconds;
	return keyTimeNear(exact, rows) ?? Math.max(0, rounded(exact));
}
