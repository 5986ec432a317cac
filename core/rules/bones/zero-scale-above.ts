import type { JsonNode } from "../../json/json-node";
import type { Bone, Rig } from "../../rig/rig";
import { setupTransforms, toWorld, type WorldTransform } from "../../rig/setup-pose";
import { quote } from "../../text/quote";
import type { Report, Rule } from "../rule";

export const zeroScaleAbove: Rule = {
	code: "zero-scale-above",
	severity: "error",
	effect: "breaks",
	what: "The setup pose scales a bone to 0 above something that must undo that scale: in 4.0 an IK constraint, and in 4.3 a bone that does not inherit scale.",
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
			for (const bone of rig.bones.all) {
				const undoesScale = /^noScale/i.test(bone.node.member("inherit")?.string ?? "");
				const outer = undoesScale ? flattenedParent(rig, bone) : undefined;
				if (!outer) continue;
				const radians = ((bone.node.member("rotation")?.number ?? 0) * Math.PI) / 180;
				const axis = toWorld({ ...outer, x: 0, y: 0 }, Math.cos(radians), Math.sin(radians));
				if (axis.every((part) => part === 0)) report(blameScale(bone, "does not inherit scale", rig));
			}
		},
		constraint({ kind, node }, { rig, report }): void {
			const bone =
				kind === "ik" && rig.version === "4.0" ? rig.bones.get(node.member("bones")?.item(0)?.string) : undefined;
			if (bone && flattenedParent(rig, bone)) report(blameScale(bone, "is moved by IK", rig));
		},
	},
};

function flattenedParent(rig: Rig, { parent }: Bone): WorldTransform | undefined {
	const outer = parent && setupTransforms(rig)[parent.index];
	return outer && outer.a * outer.d === outer.b * outer.c ? outer : undefined;
}

function blameScale(bone: Bone, why: string, { version }: Rig): Report {
	let at: JsonNode | undefined;
	for (let above = bone.parent; above && !at; above = above.parent) {
		at = [above.node.member("scaleX"), above.node.member("scaleY")].find((scale) => scale?.number === 0);
	}
	return {
		at: at ?? bone.node,
		message: `Bone ${quote(bone.name)} ${why}, and a bone above it is scaled to 0; ${version} divides by that, and gets NaN.`,
		related: { at: bone.node, message: "The bone that becomes NaN." },
	};
}
