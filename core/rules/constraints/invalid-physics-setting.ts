import type { JsonNode } from "../../json/json-node";
import type { Report, Rule } from "../rule";

export const invalidPhysicsSetting: Rule = {
	code: "invalid-physics-setting",
	severity: "error",
	effect: "breaks",
	what: "A physics setting or key is outside what the simulation can work with: `fps` from 1 to 1,000, `mass` and the header's `referenceScale` above 0, `damping` from 0 to 1, `strength` and `limit` not negative. A key with no value is 0.",
	why: "A negative or huge `fps` never returns from an update. The others divide by zero or grow without end, and the bone becomes NaN.",
	example: {
		at: "/physics/0",
		bad: '{ "name": "sway", "order": 1, "bone": "tip", "fps": -60 }',
		good: '{ "name": "sway", "order": 1, "bone": "tip", "fps": 60 }',
	},
	check: {
		constraint({ kind, node }, { report }): void {
			if (kind !== "physics") return;
			for (const member of node.members()) {
				const fault = faultIn(member.name, member.number, member);
				if (fault) report(fault);
			}
		},
		setup({ json, constraintsByKind }, { report }): void {
			const scale = json.root.member("skeleton")?.member("referenceScale");
			const fault = scale && constraintsByKind.physics.all.length > 0 && faultIn(scale.name, scale.number, scale);
			if (fault) report(fault);
		},
		constraintTimeline({ group, kind, keys }, { report }): void {
			if (group !== "physics") return;
			for (const { node } of keys) {
				const value = node.member("value");
				const fault = faultIn(kind.name, value ? value.number : 0, value ?? node);
				if (fault && node.kind === "object") report(fault);
			}
		},
	},
};

const DIVERGES = "the sway grows until the bone is NaN";

const LIMITS = new Map([
	["fps", { min: 1, max: 1000, expected: "from 1 to 1000", outcome: "an update never returns, or nothing moves" }],
	["mass", { min: 1e-6, max: Infinity, expected: "above 0", outcome: "the bone becomes NaN" }],
	["referenceScale", { min: 1e-3, max: Infinity, expected: "above 0", outcome: "bones that sway become NaN" }],
	["damping", { min: 0, max: 1, expected: "from 0 to 1", outcome: DIVERGES }],
	["strength", { min: 0, max: Infinity, expected: "at least 0", outcome: DIVERGES }],
	["limit", { min: 0, max: Infinity, expected: "at least 0", outcome: "the bone drifts without being moved" }],
]);

function faultIn(setting: string, value: number | undefined, at: JsonNode): Report | undefined {
	const limit = LIMITS.get(setting);
	if (!limit || value === undefined || (value >= limit.min && value <= limit.max)) return undefined;
	return { at, message: `The ${setting} is ${value}, but must be ${limit.expected}; ${limit.outcome}.` };
}
