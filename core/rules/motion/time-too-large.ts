import { rounded } from "../../base/numbers";
import { HANDLE_ROUNDING } from "../../rig/curves";
import { isOnFrame } from "../../rig/frames";
import { POLE_TIMELINES } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { moveKeyBack, POWERS_OF_TEN, STALE_CURVES } from "./key-edits";
import { findMistimed } from "./mistimed";

export const timeTooLarge: Rule = {
	code: "time-too-large",
	severity: "suspicion",
	effect: "misplays",
	what: "One key is far later than all the others, or than the handles that lead to it, and would fit at a tenth, a hundredth or a thousandth of its time.",
	why: "A decimal point has probably slipped. The last key sets the animation's length, so everything else stands still until then.",
	example: {
		at: POLE_TIMELINES,
		bad: '{ "rotate": [ {}, { "time": 8, "value": 30 } ], "translate": [ {}, { "time": 0.8, "x": 5 } ] }',
		good: '{ "rotate": [ {}, { "time": 0.8, "value": 30 } ], "translate": [ {}, { "time": 0.8, "x": 5 } ] }',
	},
	check: {
		motion(motion, { rig, report }): void {
			const { lateKeys, othersEnd } = findMistimed(motion, rig);
			for (const { timeline, divisor } of lateKeys) {
				const last = timeline.keys.at(-1);
				const at = last?.node.member("time");
				if (!last || !at) continue;
				const meant = rounded(last.time / divisor);
				const others = othersEnd > 0 ? `but the other timelines end by ${othersEnd} s` : "long after the others";
				report({
					at,
					message: `This key is at ${last.time} s, ${others}. Did you mean ${meant}?`,
					moment: motion.momentOf(timeline, last.time),
					explains: { within: [timeline.node], codes: STALE_CURVES },
					fix: () => moveKeyBack(timeline, last, meant, rig.version),
				});
			}
		},
		bezierSegment({ key, next, handles }, { rig, report }): void {
			if (!handles || next.time / 10 < handles[2] - HANDLE_ROUNDING || next.time / 10 <= key.time) return;
			const [x1, , x2] = handles;
			const divisor = POWERS_OF_TEN.findLast((it) => next.time / it >= x2 - HANDLE_ROUNDING);
			const meant = rounded(next.time / (divisor ?? Number.NaN));
			const { node } = next;
			const timeNode = node.member("time");
			const wouldFit = x1 >= key.time && x1 < x2 && x2 >= (key.time + meant) / 2 && isOnFrame(meant, rig.header.fps);
			if (!wouldFit || !timeNode) return;
			report({
				at: timeNode,
				message: `This key is at ${next.time} s, but the handles that lead to it end at ${x2} s. Did you mean ${meant}?`,
				explains: { within: node.parent ? [node.parent] : [], codes: STALE_CURVES },
				fix: () => changeTo(timeNode, meant, false),
			});
		},
	},
};
