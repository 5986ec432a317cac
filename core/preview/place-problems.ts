import type { PlacedProblem } from "../protocol/placed-problem";
import type { Fix, Problem } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { ancestry, keyAround, timelineHeadAround } from "../rig/timelines";

const LEVELS: readonly PlacedProblem["level"][] = ["error", "warning", "suspicion"];

/** Finds the animation, the timeline and the key of each of the rig's problems that is worth a mark. */
export function placeProblems(rig: Rig, problems: readonly Problem[]): PlacedProblem[] {
	const placed = problems.flatMap((problem): PlacedProblem[] => {
		const { code, message, pointer, moment } = problem;
		const level = problem.suspicion ? "suspicion" : problem.severity;
		const node = pointer !== null && rig.json.resolve(pointer);
		if (level === "hint" || !node) return [];
		const timeline = timelineHeadAround(rig, node);
		const [section, entry] = ancestry(node);
		const key = timeline && keyAround(timeline, node);
		const place = {
			animation: section?.name === "animations" ? entry?.name : undefined,
			timeline: timeline?.node.pointer,
			key: key && { index: key.index, time: Number.isFinite(key.time) ? key.time : 0 },
		};
		const fixes = problem.fixes.map((fix) => ({ id: idOf(fix, problem), title: fix.title }));
		return [{ code, level, message, pointer, ...place, moment, fixes }];
	});
	return placed.sort((one, other) => LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level));
}

/** The fix that `placeProblems` gave this id. */
export function findFix(problems: readonly Problem[], id: string): Fix | undefined {
	return problems.flatMap((problem) => problem.fixes.filter((fix) => idOf(fix, problem) === id))[0];
}

function idOf({ title }: Fix, { code, start }: Problem): string {
	return `${start} ${code} ${title}`;
}
