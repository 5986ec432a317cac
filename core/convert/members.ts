import { fieldMeantBy } from "../format/fields";
import type { ObjectType } from "../format/types";
import { renameMember } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import { type FormatVersion, OLDEST_VERSION } from "../protocol/version";

/** Gives each member of an object the name that `version` has for it, unless that name is taken. */
export function renameMembers(object: JsonNode, type: ObjectType, version: FormatVersion): TextEdit[] {
	const edits: TextEdit[] = [];
	for (const member of object.membersOtherThan(type.plainMembers[version])) {
		const name = fieldMeantBy(type, member.name, version)?.name;
		if (name !== undefined && !object.member(name)) edits.push(renameMember(member, name));
	}
	return edits;
}

/** The member for the field that is now called `name`, under that name or the one that it had. */
export function memberInAnySpelling(object: JsonNode, name: string, type: ObjectType): JsonNode | undefined {
	return object.member(name) ?? object.member(fieldMeantBy(type, name, OLDEST_VERSION)?.name ?? name);
}

/**
 * The number that a field of a key has in `version`, once it is spelt for that version. A mix for y follows the one for
 * x where that is its default, where the version has one mix for both, and where the key spells it as one for both.
 */
export function numberMeant(key: JsonNode, name: string, type: ObjectType, version: FormatVersion): number {
	const field = fieldMeantBy(type, name, version);
	const member = field && memberInAnySpelling(key, name, type);
	if (member) return member.number ?? Number.NaN;
	const x = type.allFields.find((it) => it.name === name && it.defaultsTo)?.defaultsTo;
	const followsX = x !== undefined && (field?.default === undefined || !key.member(x));
	return followsX ? numberMeant(key, x, type, version) : Number(field?.default ?? 0);
}
