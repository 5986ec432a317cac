import type { Rig } from "../rig/rig";
import { type Timeline, timelinesOf } from "../rig/timelines";

export function allTimelines(rig: Rig): Timeline[] {
	return rig.animations.all.flatMap((animation) => timelinesOf(rig, animation));
}
