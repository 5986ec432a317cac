import { rounded } from "../../base/numbers";
import { quote } from "../../base/wording";
import { standInFor } from "../../format/fields";
import { SPARK_KEYS } from "../example-places";
import { setField } from "../fixes";
import type { Rule } from "../rule";

export const sequenceNeverAdvances: Rule = {
	code: "sequence-never-advances",
	severity: "warning",
	effect: "misplays",
	what: "A sequence key has a playing mode, and the delay in force, its own or inherited, is 0.",
	why: "It shows one frame throughout.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "loop" }, { "time": 1 } ]',
		good: '[ { "mode": "loop", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		sequence({ timeline, keys }, { rig: { version, header }, report }): void {
			// The keys that inherit one zero have one cause, so only the first of them is named.
			let isTold = false;
			for (const { node, mode, delay, delayNode } of keys) {
				if (delay !== 0) continue;
				const own = node.member("delay");
				if (own) isTold = false;
				if (standInFor(node, "delay", timeline.kind.key, version)) isTold = true;
				if (mode === "hold" || isTold) continue;
				isTold = true;
				const found = own
					? "has a delay of 0"
					: delayNode
						? "inherits a delay of 0"
						: "has no delay, and none to inherit";
				report({
					at: own ?? node,
					message: `This ${quote(mode)} key ${found}, so it never leaves its first frame.`,
					related: !own && delayNode ? { at: delayNode, message: "The delay that it inherits." } : undefined,
					fix: () => setField(node, "delay", rounded(1 / header.fps), false),
				});
			}
		},
	},
};
