import type { Rig } from "../rig/rig";
import { type Timeline, timelinesOf } from "../rig/timelines";

/** The timelines under some members of every animation, such as "slots". The keys of the others are not read. */
export function timelinesUnder(rig: Rig, ...groups: readonly string[]): Timeline[] {
	return rig.animations.all.flatMap((animation) =>
		animation.node.members().flatMap((node) => (groups.includes(node.name) ? timelinesOf(rig, { node }) : [])),
	);
}
