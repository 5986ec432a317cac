import { type PlainKind, PlainMembers } from "../../json/plain-members";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { CSHARP_THROWS } from "../engine-needs";
import type {
	ChoiceType,
	Field,
	ListType,
	MapType,
	NameType,
	NumberType,
	ObjectType,
	SymbolKind,
	ValueType,
} from "../types";
import { byVersion, existsIn } from "../versions";

export type FieldOptions = Omit<Field, "name" | "type" | "doc">;

export const NUMBER: NumberType = { kind: "number" };
export const SECONDS: NumberType = { kind: "number", unit: "seconds" };
export const DEGREES: NumberType = { kind: "number", unit: "degrees" };
export const UNITS: NumberType = { kind: "number", unit: "units" };
export const WHOLE: NumberType = { kind: "number", whole: true };
export const COUNT: NumberType = { kind: "number", whole: true, min: 0 };
const BOOLEAN: ValueType = { kind: "boolean" };
export const TEXT: ValueType = { kind: "text" };
export const COLOR: ValueType = { kind: "color", digits: 8 };
export const COLOR_WITHOUT_ALPHA: ValueType = { kind: "color", digits: 6 };
export const NUMBERS: ValueType = { kind: "numbers" };

/** For a field where null means leaving it out, but not to spine-csharp. */
export const NULL_BUT_IN_CSHARP: FieldOptions = { nullable: true, engines: { null: CSHARP_THROWS } };

/** For a field that is there for the editor, which spine-csharp does not read. */
export const EDITOR_ONLY: FieldOptions = { cosmetic: true, nullable: true, engines: { csharpSkips: "always" } };

export function field(name: string, type: ValueType, doc: string, options: FieldOptions = {}): Field {
	return { name, type, doc, ...options };
}

/** A boolean that is false unless the options say otherwise. */
export function flag(name: string, doc: string, options: FieldOptions = {}): Field {
	return field(name, BOOLEAN, doc, { default: false, ...options });
}

export function object(noun: string, allFields: readonly Field[], holds?: ObjectType["holds"]): ObjectType {
	const fields = byVersion(
		(version) => new Map(allFields.filter((it) => existsIn(it, version)).map((it) => [it.name, it])),
	);
	const plainMembers = byVersion((version) => plainMembersOf(fields[version].values(), version));
	const requiredFields = allFields.filter((it) => it.required);
	const fieldsForEngines = allFields.filter((it) => it.engines?.absent);
	return { kind: "object", noun, fields, plainMembers, allFields, requiredFields, fieldsForEngines, holds };
}

export function list(item: ValueType): ListType {
	return { kind: "list", item };
}

export function byName(name: NameType, value: ValueType): MapType {
	return { kind: "map", name, value };
}

export function nameOf(of: SymbolKind): NameType {
	return { kind: "name", of };
}

export function newName(of: SymbolKind): NameType {
	return { kind: "name", of, declares: true };
}

/** A choice that the runtimes read with `Utils.enumValue`. */
export function mode(...values: string[]): ChoiceType {
	return { kind: "choice", values, lenient: true };
}

export const INHERIT_MODE = mode(
	"normal",
	"onlyTranslation",
	"noRotationOrReflection",
	"noScale",
	"noScaleOrReflection",
);

/** The `type` field of one variant of a union. */
export function tag(value: string, doc: string, options: FieldOptions = {}): Field {
	return field("type", { kind: "choice", values: [value] }, doc, options);
}

/** The fields whose value is right if only its kind is. */
function plainMembersOf(fields: Iterable<Field>, version: FormatVersion): PlainMembers {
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
