import type { JsonValue } from "../json/plain-value";
import { type FormatVersion, TRAITS } from "../protocol/version";
import { SKELETON } from "./table/skeleton";
import type { Field, ObjectType, ValueType } from "./types";

/** A JSON Schema of one version, for tools other than Rigscope. It covers shapes; counts, names and order need the rules. */
export function jsonSchemaOf(version: FormatVersion): JsonValue {
	const definitions = new Map<string, Schema>();
	const namesGiven = new Map<ObjectType, string>();

	const reference = (type: ObjectType): Schema => {
		let name = namesGiven.get(type);
		if (name === undefined) {
			const base = `${type.noun}${type.holds === "timelines" ? " timelines" : ""}`.toLowerCase().replaceAll(" ", "-");
			const taken = new Set(namesGiven.values());
			name = base;
			for (let number = 2; taken.has(name); number++) name = `${base}-${number}`;
			namesGiven.set(type, name);
			definitions.set(name, objectSchema(type, version, schemaOf));
		}
		return { $ref: `#/definitions/${name}` };
	};

	const schemaOf = (type: ValueType): Schema => {
		switch (type.kind) {
			case "object":
				return reference(type);
			case "union":
				return {
					anyOf: [...type.variants].map(([name, variant]) => tagged(reference(variant), name === type.implied)),
				};
			case "list":
				return { type: "array", items: schemaOf(type.item), ...(type.timeline && { minItems: 1 }) };
			case "map":
				return { type: "object", additionalProperties: schemaOf(type.value) };
			default:
				return scalarSchema(type, version);
		}
	};

	return {
		$schema: "http://json-schema.org/draft-07/schema#",
		title: `Spine ${version} skeleton`,
		...objectSchema(SKELETON, version, schemaOf),
		definitions: Object.fromEntries(definitions),
	};
}

type Schema = { readonly [keyword: string]: JsonValue };

function objectSchema(type: ObjectType, version: FormatVersion, schemaOf: (type: ValueType) => Schema): Schema {
	const fields = [...type.fields[version].values()];
	const required = fields.filter((field) => field.required).map(({ name }) => name);
	const property = (field: Field): Schema => {
		const schema = schemaOf(field.type);
		// Draft 7 ignores whatever stands beside a $ref.
		const described = field.nullable
			? { anyOf: [schema, { type: "null" }] }
			: "$ref" in schema
				? { allOf: [schema] }
				: schema;
		return { description: field.doc, ...described, ...(field.default !== undefined && { default: field.default }) };
	};
	return {
		type: "object",
		properties: Object.fromEntries(fields.map((field) => [field.name, property(field)])),
		...(required.length > 0 && { required }),
		additionalProperties: false,
	};
}

function tagged(variant: Schema, isImplied: boolean): Schema {
	return isImplied ? variant : { allOf: [variant, { type: "object", required: ["type"] }] };
}

function scalarSchema(type: ValueType, version: FormatVersion): Schema {
	const numbers = { type: "array", items: { type: "number" } };
	switch (type.kind) {
		case "number":
			return { type: type.whole ? "integer" : "number", ...(type.min !== undefined && { minimum: type.min }) };
		case "boolean":
			return { type: "boolean" };
		case "numbers":
			return numbers;
		case "color":
			return { type: "string", pattern: "^#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$" };
		case "choice":
			return { enum: type.values };
		case "curve":
			return {
				anyOf: [
					{ const: "stepped" },
					TRAITS.absoluteCurves[version] ? { ...numbers, minItems: 4 } : { type: "number" },
				],
			};
		default:
			return { type: "string" };
	}
}
