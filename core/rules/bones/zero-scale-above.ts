import { setupTransforms, toWorld } from "../../rig/setup-pose";
import { quote } from "../../text/quote";
import type { Rule } from "../rule";

export const zeroScaleAbove: Rule = {
	code: "zero-scale-above",
	severity: "error",
	effect: "breaks",
	what: "The setup pose scales a bone to 0 above something that must undo that scale: in 4.0 an IK pair, and in 4.3 a bone that does not inherit scale.",
	why: "That version's runtime divides by the scale, and the bones below are NaN.",
	example: {
		version: "4.3",
		at: "/bones/5",
		bad: '{ "name": "flat", "parent": "root", "scaleX": 0 }, { "name": "pin", "parent": "flat", "inherit": "noScale" }',
		good: '{ "name": "flat", "parent": "root", "scaleX": 0.001 }, { "name": "pin", "parent": "flat", "inherit": "noScale" }',
	},
	check: {
		setup(rig, { report }): void {
			if (rig.version !== "4.3") return;
			for (const { name, node, parent } of rig.bones.all) {
				const at = node.member("inherit");
				const outer = parent && /^noScale/i.test(at?.string ?? "") ? setupTransforms(rig)[parent.index] : undefined;
				if (!at || !outer) continue;
				const radians = ((node.member("rotation")?.number ?? 0) * Math.PI) / 180;
				if (toWorld({ ...outer, x: 0, y: 0 }, Math.cos(radians), Math.sin(radians)).some((part) => part !== 0))
					continue;
				report({
					at,
					message: `Bone ${quote(name)} undoes its parent's scale, which is 0 along it; 4.3 divides by that, and the bone is NaN.`,
				});
			}
		},
		constraint({ kind, node }, { rig, report }): void {
			const bones = kind === "ik" && rig.version === "4.0" ? node.member("bones") : undefined;
			const at = bones?.length === 2 ? bones.item(0) : undefined;
			const parent = rig.bones.get(at?.string)?.parent;
			const outer = parent && setupTransforms(rig)[parent.index];
			if (!at || !outer || outer.a * outer.d - outer.b * outer.c !== 0) return;
			report({
				at,
				message: `Bone ${quote(parent.name)}, above this IK pair, is scaled to 0; ${rig.version} divides by that, and the bones are NaN.`,
			});
		},
	},
};
