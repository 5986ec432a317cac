import type { AtlasField, AtlasPage, AtlasRegion } from "../../atlas/atlas";
import { fieldOf, PAGE_FIELDS, REGION_FIELDS } from "../../atlas/fields";
import type { Fix } from "../../protocol/problem";
import { nearestName } from "../../text/nearest-name";
import { changeWord } from "./atlas-fixes";

export interface MisspeltField {
	readonly field: AtlasField;
	readonly meant: string;
	readonly fix: Fix;
}

/** An atlas may have fields of its own, so only a name close to a field that is absent counts as a slip. */
export function misspeltFields(owner: AtlasPage | AtlasRegion): MisspeltField[] {
	const known = "regions" in owner ? PAGE_FIELDS : REGION_FIELDS;
	const unknown = owner.fields.filter(({ name }) => !known.has(name.text));
	return unknown.flatMap((field) => {
		const { text } = field.name;
		const meant = nearestName(text, known.keys());
		if (meant === undefined || !known.get(meant) || fieldOf(owner, meant)) return [];
		return [{ field, meant, fix: changeWord(field.name, meant, text.toLowerCase() === meant) }];
	});
}

/** Whether a field is there, however it is spelt. */
export function attempts(owner: AtlasPage | AtlasRegion, name: string): boolean {
	return fieldOf(owner, name) !== undefined || misspeltFields(owner).some(({ meant }) => meant === name);
}
