import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import type { Refactoring } from "./refactoring";
import { REFACTORINGS } from "./registry";

export interface IntentDescription {
	readonly kind: string;
	readonly summary: string;
	/** `name` ends in "?" when the field may be left out, and `type` is as TypeScript would write it. */
	readonly fields: readonly { readonly name: string; readonly type: string; readonly description: string }[];
}

/** Every intent with its fields, for `edit --list`, the docs and the library's types. */
export function describeIntents(): IntentDescription[] {
	return REFACTORINGS.map((refactoring) => {
		const { properties = {}, required = [] } = jsonSchemaOf(refactoring);
		const fields = Object.entries(properties as Record<string, JsonSchema>).map(([name, it]) => ({
			name: required.includes(name) ? name : `${name}?`,
			type: typeOf(it),
			description: it.description ?? "",
		}));
		return { kind: refactoring.kind, summary: refactoring.summary, fields: fields.slice(1) };
	});
}

/** The JSON Schema of one intent, as `rigscope edit` takes it. */
export function intentSchema(): JsonSchema {
	const oneOf = REFACTORINGS.map(jsonSchemaOf).map(({ $schema, ...schema }) => schema);
	return { $schema: "http://json-schema.org/draft-07/schema#", title: "Rigscope intent", oneOf };
}

function jsonSchemaOf({ kind, summary, schema }: Refactoring): JsonSchema {
	return toJsonSchema(v.pipe(v.object({ kind: v.literal(kind), ...schema.entries }), v.description(summary)), {
		// JSON holds no number that is not finite.
		ignoreActions: ["finite"],
		overrideSchema: ({ jsonSchema }) => (jsonSchema.properties ? { ...jsonSchema, additionalProperties: false } : null),
	});
}

function typeOf(definition: JsonSchema | boolean): string {
	const {
		type,
		items = [],
		properties,
		required = [],
		anyOf,
		oneOf,
		enum: values,
		const: only,
	} = definition as JsonSchema;
	const options = (anyOf ?? oneOf)?.map(typeOf) ?? (only ? [only] : values)?.map((it) => JSON.stringify(it));
	if (options) return options.join(" | ");
	if (type === "array") return Array.isArray(items) ? `[${items.map(typeOf).join(", ")}]` : `${typeOf(items)}[]`;
	if (!properties) return String(type);
	const members = Object.entries(properties).map(
		([name, it]) => `${name}${required.includes(name) ? "" : "?"}: ${typeOf(it)}`,
	);
	return `{ ${members.join(", ")} }`;
}
