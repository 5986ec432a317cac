import { rounded } from "../../base/numbers";
import { numberIn } from "../../format/fields";
import { PHYSICS_CONSTRAINT } from "../../format/table/constraints";
import type { JsonNode } from "../../json/json-node";
import type { Rule, RuleContext } from "../rule";

export const physicsTooStiff: Rule = {
	code: "physics-too-stiff",
	severity: "error",
	effect: "breaks",
	what: "A physics constraint's `strength`, over its `mass` and the square of its `fps`, is above 4.",
	why: "Each step then overshoots by more than the last, whatever the damping, until the bone is NaN.",
	example: {
		at: "/physics/0",
		bad: '{ "name": "sway", "order": 1, "bone": "tip", "x": 1, "mass": 0.001 }',
		good: '{ "name": "sway", "order": 1, "bone": "tip", "x": 1, "mass": 0.1 }',
	},
	check: {
		constraint({ kind, node }, context): void {
			if (kind === "physics")
				reportIfUnstable(
					node,
					{},
					node.member("strength") ?? node.member("mass") ?? node.member("fps") ?? node,
					context,
				);
		},
		constraintTimeline({ group, kind: { name }, node, keys, target }, context): void {
			if (group !== "physics" || (name !== "strength" && name !== "mass")) return;
			const constraint = context.rig.constraintsByKind.physics.get(target[0]);
			// With both keyed, the setup's value of the other says nothing.
			if (!constraint || node.parent?.member(name === "mass" ? "strength" : "mass")) return;
			for (const key of keys) {
				const value = key.node.member("value");
				if (value) reportIfUnstable(constraint.node, { [name]: value.number }, value, context);
			}
		},
	},
};

const STABLE_UP_TO = 4;

function reportIfUnstable(
	constraint: JsonNode,
	keyed: Record<string, number | undefined>,
	at: JsonNode,
	{ rig, report }: RuleContext,
): void {
	const setting = (name: string): number => keyed[name] ?? numberIn(constraint, name, PHYSICS_CONSTRAINT, rig.version);
	const [strength, mass, fps] = [setting("strength"), setting("mass"), setting("fps")];
	const sways = ["x", "y", "rotate", "scaleX", "shearX"].some((property) => setting(property) > 0);
	const strongest = STABLE_UP_TO * mass * fps * fps;
	if (!sways || !(mass > 0 && fps >= 1 && strength > strongest)) return;
	report({
		at,
		message: `The strength is ${strength}, but mass ${mass} at ${fps} fps allows ${rounded(strongest)}; the sway grows to NaN.`,
	});
}
