import { capitalised, quote, withArticle } from "../../base/wording";
import { fieldSuggestedFor } from "../../format/fields";
import { SKIN } from "../../format/table/skeleton";
import type { Field, ObjectType } from "../../format/types";
import { walkFormat } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import { isSlotOutsideAttachments } from "../../rig/read-skin";
import { suggesting } from "../did-you-mean";
import { FLAG_DEFORM } from "../example-places";
import { renameTo } from "../fixes";
import type { Rule } from "../rule";

export const unknownField: Rule = {
	code: "unknown-field",
	severity: "warning",
	effect: "misplays",
	what: "No version has a field of this name here. It is an error when it is a slip for a whole section.",
	why: "The runtime ignores it and uses the default: a misspelt `vertices` flattens its key.",
	example: { at: `${FLAG_DEFORM}/0`, bad: '{ "verticies": [ 4, 9 ] }', good: '{ "vertices": [ 4, 9 ] }' },
	check: {
		unknownMember({ node, type }, { rig: { version }, report }): void {
			if (type.holds === "timelines" || (type === SKIN && isSlotOutsideAttachments(node))) return;
			const meant = (): Field | undefined => fieldSuggestedFor(node, type, version);
			const meantKind = type.holds === "sections" ? meant()?.type.kind : undefined;
			const losesSection = meantKind === "list" || meantKind === "map";
			const isFatal = type.holds === "properties";
			const found = `${capitalised(withArticle(type.noun))} has no field ${quote(node.name)}`;
			report({
				at: node,
				part: "name",
				...((losesSection || isFatal) && { severity: "error", effect: "breaks" }),
				message: () =>
					`${found}; the runtime ${isFatal ? "throws" : "ignores it"}.${alternatives(meant(), type, version)}`,
				fix: () => respell(node, meant(), version),
			});
		},
	},
};

/** The field that was probably meant, or else those that there are, with the editor's own last. */
export function alternatives(meant: Field | undefined, type: ObjectType, version: FormatVersion): string {
	if (meant) return suggesting(meant.name);
	const names = [...type.fields[version].values()]
		.sort((a, b) => Number(a.cosmetic === true) - Number(b.cosmetic === true))
		.map(({ name }) => name);
	return ` It takes ${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ", …" : "."}`;
}

const MOST_LISTED = 12;

/** Only a slip of case, with a value that suits the field, is sure to be that field. */
export function respell(member: JsonNode, meant: Field | undefined, version: FormatVersion): Fix | undefined {
	if (!meant) return undefined;
	let safe = member.name.trim().toLowerCase() === meant.name.toLowerCase();
	const doubt = (): void => {
		safe = false;
	};
	if (safe) walkFormat(member, meant.type, version, { wrongKind: doubt, unknownMember: doubt, missingMember: doubt });
	return renameTo(member, meant.name, safe);
}
