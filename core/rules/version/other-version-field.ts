import { quote } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import { ANIMATION } from "../../format/table/animation";
import type { Field, ObjectType } from "../../format/types";
import { describeVersions } from "../../format/versions";
import type { JsonNode } from "../../json/json-node";
import type { FormatVersion } from "../../protocol/version";
import { moveDeformGroup } from "../../rig/move-deform-group";
import { POLE_TIMELINES } from "../example-places";
import { removeMember, renameTo } from "../fixes";
import type { Rule } from "../rule";
import { unknownTimelineOutcome } from "../shape/unknown-timeline";

export const otherVersionField: Rule = {
	code: "other-version-field",
	severity: "error",
	effect: "misplays",
	what: "A field, timeline or section is spelt as another version spells it. It is a warning when no pose depends on it.",
	why: "The runtime of this version does not look for it, so it uses a default, drops the keys, or throws.",
	example: { at: `${POLE_TIMELINES}/rotate/0`, bad: '{ "angle": 30 }', good: '{ "value": 30 }' },
	check: {
		foreignMember({ node, type, field }, { rig: { version }, report }): void {
			// The curve's own problem covers a whole 3.8 curve.
			const isHandle = /^c[234]$/.test(field.name);
			const counterpart = fieldMeantBy(type, field.name, version);
			const isInert = field.cosmetic || field.name === "order" || isHandle || isEmpty(node);
			const remedy = counterpart ? `write ${quote(counterpart.name)}` : field.elsewhere;
			const found = `${quote(field.name)} belongs to Spine ${describeVersions(field)}`;
			report({
				at: node,
				part: "name",
				severity: isInert && !type.holds?.startsWith("time") ? "warning" : "error",
				effect: type.holds || counterpart?.required ? "breaks" : "misplays",
				followsOn: isHandle && node.parent?.member("curve")?.kind === "number",
				message: `${found}; ${version} ${outcome(node, type, counterpart, version)}.${remedy ? ` In ${version}, ${remedy}.` : ""}`,
				fix: () => {
					if (counterpart) return renameTo(node, counterpart.name, true);
					return type === ANIMATION ? moveDeformGroup(node) : isInert ? removeMember(node, false) : undefined;
				},
			});
		},
	},
};

function isEmpty(node: JsonNode): boolean {
	return (node.kind === "array" || node.kind === "object") && node.length === 0;
}

function outcome(member: JsonNode, type: ObjectType, counterpart: Field | undefined, version: FormatVersion): string {
	if (type.holds === "timelines") return unknownTimelineOutcome(type, version);
	if (!counterpart || member.parent?.member(counterpart.name)) return "ignores it";
	if (counterpart.required) return "throws without its own spelling";
	return counterpart.default === undefined
		? "ignores it"
		: `ignores it and uses ${JSON.stringify(counterpart.default)}`;
}
