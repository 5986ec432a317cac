import { quote } from "../../base/wording";
import { bonesActivatedBy } from "../../rig/skin-bones";
import type { Rule } from "../rule";

export const plainChildOfSkinBone: Rule = {
	code: "plain-child-of-skin-bone",
	severity: "warning",
	effect: "misplays",
	what: 'A bone without `"skin": true` hangs from one that has it.',
	why: "While the parent's skin is off, the child collapses to the origin.",
	example: {
		at: "/bones/5",
		bad: '{ "name": "tassel", "parent": "hat" }',
		good: '{ "name": "tassel", "parent": "root" }',
	},
	check: {
		setup(rig, { report }): void {
			for (const { name, node, parent, skinOnly } of rig.bones.all) {
				if (skinOnly || !parent?.skinOnly) continue;
				report({
					at: node.member("parent") ?? node,
					message: `The parent of ${quote(name)} is skin bone ${quote(parent.name)}; without that skin it collapses to the origin.`,
					related: { at: parent.node, message: "The skin bone." },
					followsOn: !rig.skins.all.some((skin) => bonesActivatedBy(skin, rig).has(parent)),
				});
			}
		},
	},
};
