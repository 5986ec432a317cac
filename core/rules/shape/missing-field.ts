import { listed, quote } from "../../base/wording";
import { foreignField, standInFor } from "../../format/fields";
import { existsIn } from "../../format/versions";
import type { JsonNode } from "../../json/json-node";
import { renameTo } from "../fixes";
import type { Report, Rule } from "../rule";

export const missingField: Rule = {
	code: "missing-field",
	severity: "error",
	effect: "breaks",
	what: "A field that has no default is absent.",
	why: "The loader throws with no location, or NaN reaches the vertices.",
	example: { at: "/skins/0/attachments/track/sign", bad: '{ "width": 20 }', good: '{ "width": 20, "height": 10 }' },
	check: {
		missingMember({ node, type, field }, { rig: { version }, report }): void {
			const standIn = standInFor(node, field.name, type, version);
			if (standIn) {
				const isRenamed = foreignField(type, standIn.name, version) !== undefined;
				report({
					...misspeltField(
						standIn,
						field.name,
						`This ${type.noun} needs ${quote(field.name)}, and cannot load or draw without it.`,
					),
					followsOn: isRenamed,
				});
				return;
			}
			const message = (): string => {
				const absent = type.requiredFields.filter((other) => existsIn(other, version) && !node.member(other.name));
				const names = listed(
					absent.map((other) => quote(other.name)),
					"and",
				);
				return `This ${type.noun} needs ${names}; without that the runtime throws or gives NaN.`;
			};
			report({ at: node, message });
		},
	},
};

/** Blames the absence of a field on the member that was meant to be it. */
export function misspeltField(standIn: JsonNode, name: string, sentence: string): Report {
	return {
		at: standIn,
		part: "name",
		message: `${sentence} Did you mean ${quote(name)} for ${quote(standIn.name)}?`,
		fix: () => renameTo(standIn, name, standIn.name.toLowerCase() === name.toLowerCase()),
	};
}
