import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import { nearestName } from "../text/nearest-name";
import type { Field, ObjectType } from "./types";
import { existsIn } from "./versions";

/** The field of another version that `name` spells, when this version has none of that name. */
export function foreignField(type: ObjectType, name: string, version: FormatVersion): Field | undefined {
	return type.fields[version].has(name) ? undefined : type.allFields.find((field) => field.name === name);
}

/** This version's field of that name, or its counterpart under an older or a newer name. */
export function fieldMeantBy(type: ObjectType, name: string, version: FormatVersion): Field | undefined {
	const fields = type.fields[version];
	const own = fields.get(name);
	if (own) return own;
	const renamedTo = foreignField(type, name, version)?.renamedTo;
	if (renamedTo !== undefined) return fields.get(renamedTo);
	return type.allFields.find((field) => field.renamedTo === name && existsIn(field, version));
}

/** The absent field that a member with an unknown name is most likely a slip for. */
export function fieldSuggestedFor(member: JsonNode, type: ObjectType, version: FormatVersion): Field | undefined {
	const meant = fieldMeantBy(type, member.name, version);
	if (meant) return meant;
	const fields = type.fields[version];
	const synonyms = SYNONYMS.get(member.name) ?? [];
	for (let names = [...fields.keys()]; ; ) {
		const name = synonyms.find((synonym) => names.includes(synonym)) ?? nearestName(member.name, names);
		if (name === undefined || !member.parent?.member(name)) return fields.get(name ?? "");
		names = names.filter((other) => other !== name);
	}
}

/** The misspelt or renamed member that was meant to be the absent field `name`. Its own problem is the one to report. */
export function standInFor(
	object: JsonNode,
	name: string,
	type: ObjectType,
	version: FormatVersion,
): JsonNode | undefined {
	return object
		.members()
		.slice(0, MOST_COMPARED)
		.find(
			(member) => !type.fields[version].has(member.name) && fieldSuggestedFor(member, type, version)?.name === name,
		);
}

/** The number that the runtime uses for a field, which is its default when it is absent. */
export function numberIn(object: JsonNode, name: string, type: ObjectType, version: FormatVersion): number {
	const field = fieldMeantBy(type, name, version);
	const member = object.member(field?.name ?? name);
	if (member) return member.number ?? Number.NaN;
	if (field?.defaultsTo !== undefined) return numberIn(object, field.defaultsTo, type, version);
	return typeof field?.default === "number" ? field.default : 0;
}

const MOST_COMPARED = 64;

/** Words that the format uses for the same thing in another place, or that people reach for. */
const SYNONYMS = new Map([
	["rotation", ["rotate", "value"]],
	["rotate", ["rotation"]],
	["angle", ["rotation", "value"]],
	["position", ["translate"]],
	["translation", ["translate"]],
	["opacity", ["alpha"]],
	["verts", ["vertices"]],
	["indices", ["triangles"]],
	["frame", ["index"]],
	["frames", ["count"]],
	["ffd", ["deform", "attachments"]],
]);
