import { rounded } from "../../base/numbers";
import { counted, quote } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { type Timeline, timelineAround } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { areTooManyToRewrite, dividedTimes, STALE_CURVES } from "./key-edits";
import { findMistimed, type Unit } from "./mistimed";

export const timesInOtherUnit: Rule = {
	code: "times-in-other-unit",
	severity: "suspicion",
	effect: "misplays",
	what: "The key times of an animation, or of some of its timelines, look like milliseconds or frames: they are whole numbers that run on for long, or far past the other timelines.",
	why: "`time` is in seconds, so the animation seems to stand still. Frames are counted at the header's `fps`, or at 30.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ {}, { "time": 250, "value": 30 }, { "time": 500 } ]',
		good: '[ {}, { "time": 0.25, "value": 30 }, { "time": 0.5 } ]',
	},
	check: {
		motion(motion, { rig, report }): void {
			const { inOtherUnit: { timelines = [], units = [] } = {}, othersEnd } = findMistimed(motion, rig);
			const [last, unit] = [timelines[0]?.keys.at(-1), units[0]];
			if (!last || !unit) return;
			const end = last.time;
			const which =
				timelines.length > 1 ? `This and ${counted(timelines.length - 1, "more timeline")} end` : "This timeline ends";
			const found =
				othersEnd > 0
					? `${which} at ${end} s, the others by ${othersEnd} s`
					: `Animation ${quote(motion.animation.name)} lasts ${end} s`;
			const nodes = timelines.map(({ node }) => node);
			report({
				at: last.node.member("time") ?? last.node,
				message: `${found}. Times are in seconds; ${end} ${unit.name} is ${rounded(end / unit.perSecond)} s.`,
				explains: {
					within: othersEnd > 0 ? nodes : [motion.animation.node],
					codes: [...STALE_CURVES, "delay-longer-than-key", "loop-does-not-close", "time-too-large"],
				},
				fix: areTooManyToRewrite(timelines) ? undefined : () => inEachUnit(nodes, units, rig),
			});
		},
	},
};

/** The keys are read again, since they take three times their text. */
function inEachUnit(nodes: readonly JsonNode[], units: readonly Unit[], rig: Rig): Fix[] {
	const timelines = nodes.flatMap((node) => timelineAround(rig, node) ?? []);
	return units.map((unit) => toSeconds(timelines, unit, rig));
}

function toSeconds(timelines: readonly Timeline[], { name, perSecond }: Unit, { version }: Rig): Fix {
	const edits = timelines.flatMap((timeline) => dividedTimes(timeline, perSecond, version));
	return {
		title: `Convert the times from ${name} to seconds`,
		safe: false,
		edits: edits.sort((a, b) => a.start - b.start),
	};
}
