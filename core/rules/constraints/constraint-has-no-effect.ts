import { quote } from "../../base/wording";
import { standInFor } from "../../format/fields";
import { TRANSFORM_CONSTRAINT } from "../../format/table/constraints";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { attachmentsInSlot } from "../../rig/attachments";
import { setField } from "../fixes";
import type { Rule, RuleContext } from "../rule";

export const constraintHasNoEffect: Rule = {
	code: "constraint-has-no-effect",
	severity: "warning",
	effect: "misplays",
	what: "A constraint has no bones, a path constraint's slot holds no path, or a 4.3 transform constraint drives nothing.",
	why: "It loads and moves nothing. In 4.3, `mixY` falls back to `mixX`, which is 0 unless x is driven too; so does `mixScaleY` to `mixScaleX`.",
	example: {
		at: "/path/0",
		bad: '{ "name": "ride", "order": 1, "bones": [ "tip" ], "target": "cloth" }',
		good: '{ "name": "ride", "order": 1, "bones": [ "tip" ], "target": "track" }',
	},
	check: {
		constraint({ kind, name, node }, context): void {
			if (kind !== "path" && kind !== "transform") return;
			const bones = node.member("bones");
			if (bones?.kind === "array" && bones.length === 0) {
				// PathConstraint has a space for each bone, and one more unless it follows tangents. It writes to the first.
				const hasNoSpace = kind === "path" && (node.member("rotateMode")?.string ?? "tangent") === "tangent";
				context.report({
					at: bones,
					message: `Constraint ${quote(name)} has no bones, so it moves nothing.`,
					...(hasNoSpace && { engines: { outcomes: { cpp: "crashes" }, on: "that" } }),
				});
			}
			if (kind === "path") checkPathSlot(node, context);
			else if (TRAITS.transformProperties[context.rig.version] && node.member("source")) checkProperties(node, context);
		},
	},
};

function checkPathSlot(constraint: JsonNode, { rig, report }: RuleContext): void {
	const at = constraint.member("slot") ?? constraint.member("target");
	const slot = rig.slots.get(at?.string);
	if (!at || !slot || !rig.skins.complete || !rig.skins.all.every((skin) => skin.complete)) return;
	const held = [...attachmentsInSlot(rig, slot.name).values()].flat();
	if (held.some(({ kind }) => kind === "path" || kind === undefined)) return;
	report({ at, message: `No skin has a path in slot ${quote(slot.name)}, so the constraint moves nothing.` });
}

function checkProperties(constraint: JsonNode, { rig, report }: RuleContext): void {
	const properties = constraint.member("properties");
	const driven = properties?.members().flatMap((from) => from.member("to")?.members() ?? []) ?? [];
	if (driven.length === 0 && !standInFor(constraint, "properties", TRANSFORM_CONSTRAINT, rig.version)) {
		report({
			at: properties ?? constraint,
			message: 'From 4.3 a transform constraint drives only what its "properties" list, and this one lists nothing.',
		});
	}
	for (const [x, y, mixY] of [
		["x", "y", "mixY"],
		["scaleX", "scaleY", "mixScaleY"],
	] as const) {
		const at = driven.find(({ name }) => name === y);
		if (!at || driven.some(({ name }) => name === x) || constraint.member(mixY)) continue;
		report({
			at,
			part: "name",
			message: `This drives ${y} but not ${x}, so ${quote(mixY)} defaults to 0 and it moves nothing.`,
			fix: () => setField(constraint, mixY, 1, false),
		});
	}
}
