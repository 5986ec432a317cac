import { quote, withArticle } from "../../base/wording";
import { CONSTRAINT_KINDS } from "../../format/types";
import { declarationsOf, nounOf } from "../../rig/rig";
import type { Rule } from "../rule";

export const duplicateName: Rule = {
	code: "duplicate-name",
	severity: "error",
	effect: "misplays",
	what: "Two bones, slots, skins or constraints of one kind have the same name.",
	why: "Every reference reaches the first, so the second can never be keyed or used.",
	example: { at: "/bones/5", bad: '{ "name": "tip", "parent": "root" }', good: '{ "name": "tip2", "parent": "root" }' },
	check: {
		setup(rig, { report }): void {
			for (const kind of ["bone", "slot", "skin", ...CONSTRAINT_KINDS] as const) {
				const declarations = declarationsOf(rig, kind);
				for (const { name, node } of declarations.all) {
					const first = declarations.get(name)?.node;
					if (!first || first.is(node)) continue;
					report({
						at: node.member("name") ?? node,
						message: `There is already ${withArticle(nounOf(kind))} ${quote(name)}, and references reach only that one.`,
						related: { at: first.member("name") ?? first, message: "The first of that name." },
						// The runtime takes the last default skin but finds the first by name, so links cross between the two.
						// It gives a slider its animation by name, so the second is left with none.
						...((kind === "skin" || kind === "slider") && { effect: "breaks" }),
					});
				}
			}
		},
	},
};
