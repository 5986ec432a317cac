import { type PlainKind, PlainMembers } from "../json/plain-members";
import { type FormatVersion, TRAITS } from "../protocol/version";
import type { Field, ValueType } from "./types";

/** The fields whose value is right if only its kind is. */
export function plainMembersOf(fields: Iterable<Field>, version: FormatVersion): PlainMembers {
	return new PlainMembers(Array.from(fields, ({ name, type }) => [name, plainKindsOf(type, version)]));
}

function plainKindsOf(type: ValueType, version: FormatVersion): PlainKind[] {
	switch (type.kind) {
		case "number":
			return type.whole ? [] : ["number"];
		case "numbers":
		case "boolean":
			return [type.kind];
		case "text":
			return ["string"];
		case "curve":
			return ["string", TRAITS.absoluteCurves[version] ? "numbers" : "number"];
		default:
			return [];
	}
}
