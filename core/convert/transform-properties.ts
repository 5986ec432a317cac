import { BONE_PROPERTIES } from "../format/table/constraints";
import { insertMember, renameMember } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import { printInside } from "../json/print-inside";
import type { TextEdit } from "../protocol/problem";

/**
 * Says that each property of a transform constraint's source drives the same one of its bones, as went without saying
 * before 4.3. All six are listed, since a game may turn up a mix that the file leaves at 0.
 */
export function spellOutProperties(constraint: JsonNode): TextEdit[] {
	const isSplit = constraint.member("localSource") ?? constraint.member("localTarget");
	const local = isSplit ? undefined : constraint.member("local");
	const placeOfLocal = constraint.children(true).findIndex((member) => member.is(local));
	return [
		...(local
			? [insertMember(constraint, "localSource", local.text, placeOfLocal), renameMember(local, "localTarget")]
			: []),
		insertMember(constraint, "properties", printInside(constraint, EACH_DRIVES_ITSELF)),
	];
}

const EACH_DRIVES_ITSELF = Object.fromEntries(BONE_PROPERTIES.map((name) => [name, { to: { [name]: {} } }]));
