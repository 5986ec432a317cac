import { memoised } from "../base/memoised";
import { rounded } from "../base/numbers";
import { counted } from "../base/wording";
import type { Animation, Rig } from "../rig/rig";
import { durationOf, timelinesOf } from "../rig/timelines";

/** For people: "1.5 s · 45 frames · 12 timelines". */
export const summariseAnimation = memoised((animation: Animation, rig: Rig): string => {
	const timelines = timelinesOf(rig, animation);
	const duration = durationOf(timelines);
	const frames = counted(frameNumber(rig, duration), "frame");
	return `${rounded(duration)} s · ${frames} · ${counted(timelines.length, "timeline")}`;
});

/** Exports round times to four decimals, so the frame is rounded too. */
export function frameNumber(rig: Rig, time: number): number {
	return rounded(time * rig.header.fps, 1);
}
