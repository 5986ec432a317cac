import { quote } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import type { Field, ObjectType } from "../../format/types";
import { describeVersions } from "../../format/versions";
import type { JsonNode } from "../../json/json-node";
import type { FormatVersion } from "../../protocol/version";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { unknownTimelineOutcome } from "../shape/unknown-timeline";
import { fieldFixes, isHandle, isInert } from "./field-fixes";

export const otherVersionField: Rule = {
	code: "other-version-field",
	severity: "error",
	effect: "misplays",
	what: "A field, timeline or section is spelt as another version spells it. It is a warning when no pose depends on it.",
	why: "The runtime of this version does not look for it, so it uses a default, drops the keys, or throws.",
	example: { at: `${POLE_TIMELINES}/rotate/0`, bad: '{ "angle": 30 }', good: '{ "value": 30 }' },
	check: {
		foreignMember(met, { rig, report }): void {
			const { node, type, field } = met;
			const { version } = rig;
			const counterpart = fieldMeantBy(type, field.name, version);
			const remedy = counterpart ? `write ${quote(counterpart.name)}` : field.elsewhere;
			const found = `${quote(field.name)} belongs to Spine ${describeVersions(field)}`;
			report({
				at: node,
				part: "name",
				severity: isInert(field, node) && !type.holds?.startsWith("time") ? "warning" : "error",
				effect: type.holds || counterpart?.required ? "breaks" : "misplays",
				// The curve's own problem covers a whole 3.8 curve.
				followsOn: isHandle(field) && node.parent?.member("curve")?.kind === "number",
				message: `${found}; ${version} ${outcome(node, type, counterpart, version)}.${remedy ? ` In ${version}, ${remedy}.` : ""}`,
				fix: () => fieldFixes(rig, met),
			});
		},
	},
};

function outcome(member: JsonNode, type: ObjectType, counterpart: Field | undefined, version: FormatVersion): string {
	if (type.holds === "timelines") return unknownTimelineOutcome(type, version);
	if (!counterpart || member.parent?.member(counterpart.name)) return "ignores it";
	if (counterpart.required) return "throws without its own spelling";
	return counterpart.default === undefined
		? "ignores it"
		: `ignores it and uses ${JSON.stringify(counterpart.default)}`;
}
