import { rounded } from "../../base/numbers";
import { quote } from "../../base/wording";
import type { Motion } from "../../motion/motion";
import type { Pop } from "../../protocol/played";
import type { Rig } from "../../rig/rig";
import type { Key, Timeline } from "../../rig/timelines";
import type { Rule } from "../rule";
import { changeBetween, highest, momentOf, timelinesOfDrivers } from "./blame";

const SWING = '"bones": { "goal": { "translate": [ {}, { "time": 0.5, "x": 9 }, { "time": 1 } ] } }';
const fadeTo = (color: string): string =>
	`{ ${SWING},\n  "slots": { "cloth": { "rgba": [ { "color": "ffffffff" }, { "time": 0.5, "color": "ffffff00" }, { "time": 1, "color": "${color}" } ] } } }`;

export const popsAtSeam: Rule = {
	code: "pops-at-seam",
	severity: "suspicion",
	effect: "misplays",
	what: "Most of an animation ends as it starts, but a bone, or a slot's shape, colour or attachment, jumps between the last frame and the first. What is hidden then is left alone, and so is a whole rig that travels.",
	why: "The animation looks like a loop, and that part pops each time that it repeats.",
	example: { at: "/animations/wave", bad: fadeTo("ffffff80"), good: fadeTo("ffffffff") },
	check: {
		seam(seam, { rig, motion, report }): void {
			if (!motion || motion.isPlayedBySlider) return;
			const courses = new Map(motion.timelines.map((timeline) => [timeline, courseOf(timeline, rig)]));
			const blamed = new Map<Course, Pop>();
			for (const pop of seam.pops) {
				const causes = timelinesBehind(pop, motion).flatMap((timeline) => courses.get(timeline) ?? []);
				const cause = highest(causes, ({ gap }) => (gap >= 1 ? gap : 0));
				if (cause && !blamed.has(cause) && !isMeant(pop, cause, rig)) blamed.set(cause, pop);
			}
			if (
				!isLoop(
					[...courses.values()].flatMap((course) => course ?? []),
					[...blamed.keys()],
				)
			)
				return;
			for (const [{ first, last }, pop] of blamed) {
				report({
					at: last.node,
					message: `${describe(pop)} when the animation loops at ${seam.time} s: this key does not lead back to the first.`,
					related: { at: first.node, message: "The first key." },
					moment: {
						...momentOf(motion, seam),
						seam: true,
						...(pop.of === "bone" ? { bone: pop.bone } : { slot: pop.slot }),
					},
				});
			}
		},
	},
};

/** Where a timeline goes. Its distances are those of `changeBetween`. */
interface Course {
	readonly timeline: Timeline;
	readonly first: Key;
	readonly last: Key;
	/** From its start to its end. */
	readonly gap: number;
	/** The most that it gets from its start. */
	readonly farthest: number;
	/** Whether it comes back towards its start at all. */
	readonly turnsBack: boolean;
}

function courseOf(timeline: Timeline, rig: Rig): Course | undefined {
	const [first, last] = [timeline.keys[0], timeline.keys.at(-1)];
	if (!first || !last) return undefined;
	// The setup pose shows until a first key that comes late.
	const start = first.time > 0 && timeline.group === "bones" ? undefined : first;
	const fromStart = timeline.keys.map((key) => changeBetween(timeline, start, key, rig));
	const isLateSwitch = first.time > 0 && timeline.group !== "bones" && timeline.keys.length === 1;
	const turnsBack = fromStart.some((distance, index) => distance + 1 < (fromStart[index - 1] ?? 0));
	const farthest = fromStart.reduce((most, distance) => Math.max(most, distance));
	return { timeline, first, last, farthest, gap: isLateSwitch ? 1 : (fromStart.at(-1) ?? 0), turnsBack };
}

function timelinesBehind(pop: Pop, motion: Motion): Timeline[] {
	if (pop.of === "bone") return timelinesOfDrivers(motion, pop.drivers);
	return motion.timelines.filter(({ group, kind, target }) =>
		pop.of === "shape"
			? kind.name === "deform" && target[1] === pop.slot
			: group === "slots" && target[0] === pop.slot && (kind.name === "attachment") === (pop.of === "attachment"),
	);
}

/** A flip book changes its picture at every key, and a walk may carry the whole rig along. */
function isMeant(pop: Pop, { timeline, gap, farthest }: Course, { bones }: Rig): boolean {
	if (pop.of === "attachment") return timeline.keys.length > 2;
	if (!timeline.kind.name.startsWith("translate") || gap < 0.9 * farthest) return false;
	const carried = new Set([bones.get(timeline.target[0])]);
	for (const bone of bones.all) if (bone.parent && carried.has(bone.parent)) carried.add(bone);
	return carried.size > bones.all.length / 2;
}

/**
 * Whether the timelines that go out and come home far outnumber those that stay away. One that heads away all the time
 * may be an action's, so it takes more of them to put that in doubt.
 */
function isLoop(courses: readonly Course[], blamed: readonly Course[]): boolean {
	const closed = courses.filter(({ gap, turnsBack }) => gap < 1 && turnsBack).length;
	const open = courses.filter(({ gap }) => gap >= 1);
	const doubt = open.length + blamed.filter(({ turnsBack }) => !turnsBack).length;
	return open.length === 1 ? closed >= doubt : closed >= 4 * doubt;
}

function describe(pop: Pop): string {
	if (pop.of === "bone") return `Bone ${quote(pop.bone)} jumps ${rounded(pop.distance, 1)} units`;
	const change =
		pop.of === "shape"
			? `jumps ${rounded(pop.distance, 1)} units`
			: `snaps to another ${pop.of === "color" ? "colour" : "attachment"}`;
	return `Slot ${quote(pop.slot)} ${change}`;
}
