import { rounded } from "../../base/numbers";
import { printable } from "../../base/wording";
import { POSED_BY } from "../../protocol/version";
import type { Rule } from "../rule";

export const runtimeFails: Rule = {
	code: "runtime-fails",
	severity: "error",
	effect: "misplays",
	what: "The official runtime throws, hangs or runs out of memory on the setup or on an animation.",
	why: "A game would stop there too. What the other rules know to break a runtime is never played, so this is a fault that they miss.",
	example: { bad: "The runtime gives no answer for 20 seconds", good: "It plays every frame", language: "text" },
	check: {
		failure({ what, time }, { rig, motion, report }): void {
			const subject = motion ? "this animation" : "the setup pose";
			const when = time === undefined ? `On ${subject}` : `At ${rounded(time)} s of ${subject}`;
			report({
				at: motion?.animation.node ?? rig.json.root,
				part: "name",
				message: `${when}, the Spine ${POSED_BY[rig.version]} runtime ${printable(what).slice(0, LONGEST_TOLD).replace(/\.$/, "")}.`,
				moment: motion && time !== undefined ? { animation: motion.animation.name, time } : undefined,
			});
		},
	},
};

/** A runtime's message may quote any amount of the rig. */
const LONGEST_TOLD = 200;
