import type { AtlasField, AtlasPage, AtlasRegion } from "../../atlas/atlas";
import { fieldOf, PAGE_FIELDS, REGION_FIELDS } from "../../atlas/fields";
import type { Fix } from "../../protocol/problem";
import { nearestName } from "../../text/nearest-name";
import { quote } from "../../text/quote";

export interface MisspeltField {
	readonly field: AtlasField;
	readonly meant: string;
	readonly fix: Fix;
}

/** An atlas may have fields of its own, so only a name close to a field that is absent counts as a slip. */
export function misspeltFields(owner: AtlasPage | AtlasRegion): MisspeltField[] {
	const known = "regions" in owner ? PAGE_FIELDS : REGION_FIELDS;
	return owner.fields.flatMap((field) => {
		const { text, start, end } = field.name;
		const meant = known.has(text) ? undefined : nearestName(text, known.keys());
		if (meant === undefined || !known.get(meant) || fieldOf(owner, meant)) return [];
		const safe = text.toLowerCase() === meant;
		return [{ field, meant, fix: { title: `Change to ${quote(meant)}`, safe, edits: [{ start, end, text: meant }] } }];
	});
}

/** Whether a field is there, however it is spelt. */
export function attempts(owner: AtlasPage | AtlasRegion, name: string): boolean {
	return fieldOf(owner, name) !== undefined || misspeltFields(owner).some(({ meant }) => meant === name);
}
