import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const sliderTimeKeysIgnored: Rule = {
	code: "slider-time-keys-ignored",
	severity: "warning",
	effect: "misplays",
	what: "An animation keys the `time` of a slider that a bone drives.",
	why: "The bone sets the time on every update, so the keys do nothing.",
	example: {
		version: "4.3",
		at: "/animations/wave/slider/knob",
		bad: '{ "time": [ { "value": 0.5 } ] }',
		good: '{ "mix": [ { "value": 0.5 } ] }',
	},
	check: {
		constraintTimeline({ group, kind, node, target: [name] }, { rig, report }): void {
			const bone =
				group === "slider" && kind.name === "time"
					? rig.constraintsByKind.slider.get(name)?.node.member("bone")
					: undefined;
			if (!bone?.string) return;
			report({
				at: node,
				part: "name",
				message: `Bone ${quote(bone.string)} drives this slider's time, so these keys are ignored.`,
				related: { at: bone, message: "The bone that drives it." },
			});
		},
	},
};
