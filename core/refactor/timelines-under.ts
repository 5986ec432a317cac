import { groupBy } from "../base/group-by";
import { memoised } from "../base/memoised";
import type { Constraint, Rig } from "../rig/rig";
import { type Timeline, timelinesOf } from "../rig/timelines";

/** The timelines under some members of every animation, such as "slots". The keys of the others are not read. */
export function timelinesUnder(rig: Rig, ...groups: readonly string[]): Timeline[] {
	return rig.animations.all.flatMap((animation) =>
		animation.node.members().flatMap((node) => (groups.includes(node.name) ? timelinesOf(rig, { node }) : [])),
	);
}

export const transformTimelines = memoised((rig: Rig): Timeline[] => timelinesUnder(rig, "transform"));

/** The timelines of a transform or a path constraint, in every animation. */
export function keyedBy(rig: Rig, { kind, name }: Constraint): readonly Timeline[] {
	return timelinesByConstraint(rig).get(`${kind} ${name}`) ?? [];
}

const timelinesByConstraint = memoised((rig: Rig) =>
	groupBy([...transformTimelines(rig), ...timelinesUnder(rig, "path")], ({ group, target }) => `${group} ${target[0]}`),
);
