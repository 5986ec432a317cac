import type { Field, ValueType } from "../../format/types";
import { describeVersions } from "../../format/versions";
import type { FormatVersion } from "../../protocol/version";
import { nounOf } from "../../rig/rig";
import { lines } from "./markdown";

/** A field's meaning, unit and default in one version. */
export function describeField(field: Field, version: FormatVersion): string {
	const { name, type, doc, since, until } = field;
	const facts = [
		describeDefault(field, version),
		type.kind === "choice" && type.values.length > 1 && `One of ${type.values.map((it) => `\`${it}\``).join(", ")}.`,
		(since ?? until) && `In Spine ${describeVersions(field)}.`,
	];
	return lines(`**${name}** · ${describeType(type)}`, doc, facts.filter(Boolean).join(" "));
}

export function describeType(type: ValueType): string {
	switch (type.kind) {
		case "number":
			return type.unit ?? (type.whole ? "whole number" : "number");
		case "name":
			return `${nounOf(type.of)} name`;
		case "list":
			return type.timeline ? "timeline" : "list";
		case "map":
			return `by ${nounOf(type.name.of)}`;
		case "color":
			return "colour";
		case "union":
			return type.noun;
		default:
			return type.kind;
	}
}

function describeDefault(field: Field, version: FormatVersion): string | undefined {
	if (field.required) return "Required.";
	if (field.defaultsTo !== undefined) return `Default in ${version}: the value of \`${field.defaultsTo}\`.`;
	return field.default === undefined ? undefined : `Default in ${version}: \`${JSON.stringify(field.default)}\`.`;
}
