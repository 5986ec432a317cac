import { capitalised, quote, withArticle } from "../../base/wording";
import { fieldSuggestedFor } from "../../format/fields";
import { BONE_TIMELINES, SLOT_TIMELINES } from "../../format/table/timelines";
import type { Field, ObjectType } from "../../format/types";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { alternatives, respell } from "./unknown-field";

export const unknownTimeline: Rule = {
	code: "unknown-timeline",
	severity: "error",
	effect: "breaks",
	what: "No version has a timeline of this name for this kind of thing.",
	why: "Some runtimes drop its keys without a word, and the others throw.",
	example: {
		at: POLE_TIMELINES,
		bad: '{ "rotation": [ { "value": 30 } ] }',
		good: '{ "rotate": [ { "value": 30 } ] }',
	},
	check: {
		unknownMember({ node, type }, { rig: { version }, report }): void {
			if (type.holds !== "timelines") return;
			const meant = (): Field | undefined => fieldSuggestedFor(node, type, version);
			const found = `${capitalised(withArticle(type.noun))} has no timeline ${quote(node.name)}`;
			report({
				at: node,
				part: "name",
				message: () =>
					`${found}; ${version} ${unknownTimelineOutcome(type, version)}.${alternatives(meant(), type, version)}`,
				fix: () => respell(node, meant(), version),
			});
		},
	},
};

export function unknownTimelineOutcome(owner: ObjectType, version: FormatVersion): string {
	const isStrict = TRAITS.throwsOnUnknownTimeline[version] && (owner === BONE_TIMELINES || owner === SLOT_TIMELINES);
	return isStrict ? "throws on loading it" : "drops its keys";
}
