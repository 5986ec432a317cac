import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const ikBoneWithoutLength: Rule = {
	code: "ik-bone-without-length",
	severity: "hint",
	effect: "misplays",
	what: "The second bone of an IK pair has no `length`. It is an error when the constraint has `softness`.",
	why: "The solver divides by that length. The chain cannot bend, and it becomes NaN when the target is exactly at its reach, which is where softness holds it.",
	example: {
		at: "/bones/2",
		bad: '{ "name": "tip", "parent": "pole", "x": 60 }',
		good: '{ "name": "tip", "parent": "pole", "x": 60, "length": 40 }',
	},
	check: {
		constraint({ kind, name, node }, { rig, report }): void {
			const bones = kind === "ik" ? node.member("bones") : undefined;
			const at = bones?.length === 2 ? bones.item(1) : undefined;
			const child = rig.bones.get(at?.string);
			const length = child?.node.member("length");
			if (!at || !child?.parent || child.parent.name !== bones?.item(0)?.string || (length && length.number !== 0))
				return;
			const isSoft = (node.member("softness")?.number ?? 0) !== 0;
			report({
				at,
				...(isSoft && { severity: "error", effect: "breaks" }),
				message: `Bone ${quote(child.name)} has no length, so IK ${quote(name)} cannot bend${isSoft ? ", and with softness it becomes NaN" : ""}.`,
				related: { at: child.node, message: "The bone." },
			});
		},
	},
};
