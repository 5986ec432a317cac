import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { hasLostParent } from "../constraints/invalid-ik-chain";
import type { Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const constraintOnRoot: Rule = {
	code: "constraint-on-root",
	severity: "warning",
	effect: "harmless",
	what: "In 4.1 or 4.2, a transform, path or physics constraint moves a bone that has no parent.",
	why: "After moving a bone in world space, the C++ runtime reads its parent without asking whether it has one.",
	example: {
		at: "/transform/0",
		bad: '{ "name": "copy", "order": 1, "bones": [ "root" ], "target": "goal" }',
		good: '{ "name": "copy", "order": 1, "bones": [ "tip" ], "target": "goal" }',
	},
	check: {
		constraint({ kind, node }, { rig, report }): void {
			if (kind === "ik" || !TRAITS.cppConstraintNeedsParent[rig.version] || node.member("local")?.boolean) return;
			const isPhysics = kind === "physics";
			for (const at of isPhysics ? [node.member("bone")] : (node.member("bones")?.items() ?? [])) {
				const bone = rig.bones.get(at?.string);
				if (!at || !bone || bone.parent) continue;
				report({
					at,
					// A game that poses without physics never gets that far.
					...onlyIn({ cpp: isPhysics ? "may crash" : "crashes" }, { on: "a constraint that moves it" }),
					message: `Bone ${quote(bone.name)} has no parent.`,
					followsOn: hasLostParent(bone),
				});
			}
		},
	},
};
