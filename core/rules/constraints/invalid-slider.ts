import { quote } from "../../base/wording";
import { durationOf, timelinesOf } from "../../rig/timelines";
import { removeMember } from "../fixes";
import type { Rule } from "../rule";

export const invalidSlider: Rule = {
	code: "invalid-slider",
	severity: "error",
	effect: "breaks",
	what: "A slider that a bone drives names no `property`, or loops over an animation of no length.",
	why: "Without a property the loader throws. Looping divides by the length, so the slider's time is NaN.",
	example: {
		version: "4.3",
		at: "/constraints/1",
		bad: '{ "type": "slider", "name": "dial", "animation": "wave", "bone": "goal", "property": "x", "loop": true }',
		good: '{ "type": "slider", "name": "dial", "animation": "wave", "bone": "goal", "property": "x" }',
	},
	check: {
		constraint({ kind, name, node }, { report }): void {
			if (kind !== "slider" || !node.member("bone")?.string || node.member("property")) return;
			report({
				at: node,
				message: `Slider ${quote(name)} is driven by a bone, so it needs "property"; the loader throws.`,
			});
		},
		animation(animation, { rig, report }): void {
			for (const { name, node } of rig.constraintsByKind.slider.all) {
				const at = node.member("loop");
				if (!at?.boolean || !node.member("bone")?.string || node.member("animation")?.string !== animation.name)
					continue;
				if (durationOf(timelinesOf(rig, animation)) > 0) continue;
				report({
					at,
					message: `Slider ${quote(name)} loops over animation ${quote(animation.name)}, which has no length; its time becomes NaN.`,
					related: { at: animation.node, message: "The animation." },
					fix: () => removeMember(at, false),
				});
			}
		},
	},
};
