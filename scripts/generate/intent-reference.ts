import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { Refactoring } from "../../core/refactor/refactoring";
import { REFACTORINGS } from "../../core/refactor/registry";
import { paletteCommandsOf } from "./palette-commands";

/** docs/intents.md. */
export function intentReference(): string {
	return [
		"<!-- Written by `npm run generate` from core/refactor/registry.ts. -->",
		"",
		"# Every edit and its fields",
		"",
		"[Refactoring](refactoring.md) and [Editing in the preview](editing-in-the-preview.md) say what these edits do in detail.",
		"",
		'| Kind | In the palette, after "Rigscope:" | Does |',
		"| --- | --- | --- |",
		...REFACTORINGS.map((it) => {
			const titles = paletteCommandsOf(it).map(({ title }) => title);
			return `| [\`${it.kind}\`](#${it.kind.toLowerCase()}) | ${titles.join("<br>") || "Only in the preview"} | ${it.summary} |`;
		}),
		"",
		"A program asks for an edit with an intent, which is an object with the `kind` and the fields below. A field with `?`",
		"may be left out. An intent with a missing or a wrong field is refused, and the refusal names that field. Other fields",
		"are ignored. An attachment is given by its `skin`, its `slot` and its `key` in that skin.",
		...REFACTORINGS.flatMap(section),
		"",
	].join("\n");
}

function section({ kind, schema }: Refactoring): string[] {
	// JSON holds no number that is not finite.
	const { properties = {}, required = [] } = toJsonSchema(schema, { ignoreActions: ["finite"] });
	const rows = Object.entries(properties as Record<string, JsonSchema>).map(
		([name, it]) => `| \`${name}${required.includes(name) ? "" : "?"}\` | \`${typeOf(it)}\` | ${it.description} |`,
	);
	return ["", `## ${kind}`, "", "| Field | Type | Means |", "| --- | --- | --- |", ...rows];
}

/** As TypeScript would write it, in a table's cell. */
function typeOf(definition: JsonSchema | boolean): string {
	const { type, items = [], properties, anyOf, oneOf, enum: values, const: only } = definition as JsonSchema;
	const options = (anyOf ?? oneOf)?.map(typeOf) ?? (only ? [only] : values)?.map((it) => JSON.stringify(it));
	if (options) return options.join(" \\| ");
	if (type === "array") return Array.isArray(items) ? `[${items.map(typeOf).join(", ")}]` : `${typeOf(items)}[]`;
	if (!properties) return String(type);
	const members = Object.entries(properties).map(([name, it]) => `${name}: ${typeOf(it)}`);
	return `{ ${members.join(", ")} }`;
}
