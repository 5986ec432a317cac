import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const parentDeclaredLater: Rule = {
	code: "parent-declared-later",
	severity: "error",
	effect: "breaks",
	what: "A bone's parent is itself, or comes after it in `bones`.",
	why: "The loader looks only among the bones before it. It makes this one a second root, or in 3.8 throws.",
	example: { at: "/bones/3/parent", bad: '"goal"', good: '"root"' },
	check: {
		setup({ bones }, { report }): void {
			for (const bone of bones.all) {
				const at = bone.parent ? undefined : bone.node.member("parent");
				const parent = bones.get(at?.string);
				if (!at || !parent) continue;
				const found = parent === bone ? "is its own parent" : `comes before its parent ${quote(parent.name)}`;
				report({
					at,
					message: `Bone ${quote(bone.name)} ${found}, so it becomes a second root, or the loader throws.`,
					related: parent === bone ? undefined : { at: parent.node, message: "The parent." },
				});
			}
		},
	},
};
