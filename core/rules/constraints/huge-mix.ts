import type { JsonNode } from "../../json/json-node";
import type { Rule, RuleContext } from "../rule";

export const hugeMix: Rule = {
	code: "huge-mix",
	severity: "error",
	effect: "breaks",
	what: "A constraint's mix, or a key of one, is over 1,000 in size. Exports do go some way outside 0 to 1.",
	why: "A mix is a fraction. Such a one multiplies through the bones below until they are infinite, and then NaN.",
	example: { at: "/ik/0/mix", bad: "100000", good: "1" },
	check: {
		constraint: ({ node }, context) => reportMixes(node, /^mix|Mix$/, context),
		constraintTimeline({ group, kind, keys }, context): void {
			if (group !== "ik" && group !== "transform" && kind.name !== "mix") return;
			for (const { node } of keys) reportMixes(node, /^mix|Mix$|^value$/, context);
		},
	},
};

const LARGEST = 1_000;

function reportMixes(object: JsonNode, isMix: RegExp, { report }: RuleContext): void {
	for (const at of object.members()) {
		if (Math.abs(at.number ?? 0) <= LARGEST || !isMix.test(at.name)) continue;
		report({
			at,
			message: `The mix is ${at.number}, but it is a fraction, near 0 to 1; the bones grow until they are NaN.`,
		});
	}
}
