import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { POLE_TIMELINES } from "../example-places";
import { removeMember } from "../fixes";
import type { Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineRejectsNull: Rule = {
	code: "engine-rejects-null",
	severity: "warning",
	effect: "harmless",
	what: "A field is `null` where only the JavaScript runtimes take that for leaving it out.",
	why: "The C# and C++ loaders see that the field is there, and use it as a number, a colour or an array.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "curve": null }, { "time": 1 } ]',
		good: '[ {}, { "time": 1 } ]',
	},
	check: {
		nullForEngine({ node, type, outcomes }, { rig: { version }, report }): void {
			const isOnLastKey = type.kind === "curve" && !node.parent?.next;
			if (isOnLastKey && TRAITS.enginesSkipLastCurve[version]) return;
			report({
				at: node,
				...onlyIn(isOnLastKey ? { ...outcomes, cpp: "crashes" } : outcomes),
				message: `${quote(node.name)} is null; leave it out.`,
				fix: () => removeMember(node, true),
			});
		},
	},
};
