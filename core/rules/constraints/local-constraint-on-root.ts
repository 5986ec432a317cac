import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import type { Rule } from "../rule";
import { hasLostParent } from "./invalid-ik-chain";

export const localConstraintOnRoot: Rule = {
	code: "local-constraint-on-root",
	severity: "error",
	effect: "breaks",
	what: "Up to 4.2, a `local` transform constraint moves a bone that has no parent.",
	why: "The rig loads, and the runtime throws with no location when it builds the skeleton.",
	example: {
		at: "/transform/0",
		bad: '{ "name": "copy", "order": 1, "bones": [ "root" ], "target": "goal", "local": true }',
		good: '{ "name": "copy", "order": 1, "bones": [ "tip" ], "target": "goal", "local": true }',
	},
	check: {
		constraint({ kind, node }, { rig, report }): void {
			if (kind !== "transform" || !TRAITS.localConstraintNeedsParent[rig.version] || !node.member("local")?.boolean)
				return;
			for (const at of node.member("bones")?.items() ?? []) {
				const bone = rig.bones.get(at.string);
				if (!bone || bone.parent) continue;
				const message = `Bone ${quote(bone.name)} has no parent, which a local constraint needs; the runtime throws.`;
				report({ at, message, followsOn: hasLostParent(bone) });
			}
		},
	},
};
