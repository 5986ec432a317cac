import { describeIntents, type IntentDescription } from "../../core/refactor/describe-intents";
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
			return `| [\`${it.kind}\`](#${it.kind.toLowerCase()}) | ${titles.join("<br>") || "None"} | ${it.summary} |`;
		}),
		"",
		"A program asks for an edit with an intent, which is an object with the `kind` and the fields below. A field with `?`",
		"may be left out. An intent with a missing or a wrong field is refused, and the refusal names that field. A field that",
		"is not listed here is refused by `rigscope edit` and the library, and ignored by the language server. Their JSON Schema",
		"is [intent.schema.json](../schemas/intent.schema.json). An attachment is given by its `skin`, its `slot` and its `key` in that skin.",
		...describeIntents().flatMap(section),
		"",
	].join("\n");
}

function section({ kind, fields }: IntentDescription): string[] {
	const rows = fields.map((it) => `| \`${it.name}\` | \`${it.type.replaceAll("|", "\\|")}\` | ${it.description} |`);
	return ["", `## ${kind}`, "", "| Field | Type | Means |", "| --- | --- | --- |", ...rows];
}
