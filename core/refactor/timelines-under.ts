import { groupBy } from "../base/group-by";
import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Constraint, Rig } from "../rig/rig";
import { type Timeline, timelinesOf } from "../rig/timelines";

/** The timelines under some members of every animation, such as "slots". The keys of the others are not read. */
export function timelinesUnder(rig: Rig, ...groups: readonly string[]): Timeline[] {
	return rig.animations.all.flatMap((animation) =>
		animation.node.members().flatMap((node) => (groups.includes(node.name) ? timelinesOf(rig, { node }) : [])),
	);
}

export const transformTimelines = memoised((rig: Rig): Timeline[] => timelinesUnder(rig, "transform"));

/** The timelines of an IK, a transform or a path constraint, in every animation. */
export function keyedBy(rig: Rig, { kind, name }: Constraint): readonly Timeline[] {
	return timelinesByConstraint(rig).get(`${kind} ${name}`) ?? [];
}

/** Its own object, for the setup pose, and then each of its keys. */
export function settingsOf(rig: Rig, constraint: Constraint): JsonNode[] {
	return [constraint, ...keyedBy(rig, constraint).flatMap(({ keys }) => keys)].map(({ node }) => node);
}

const timelinesByConstraint = memoised((rig: Rig) =>
	groupBy(
		[...transformTimelines(rig), ...timelinesUnder(rig, "ik", "path")],
		({ group, target }) => `${group} ${target[0]}`,
	),
);
