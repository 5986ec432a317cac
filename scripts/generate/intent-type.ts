import { describeIntents } from "../../core/refactor/describe-intents";

/** server/library/intent-type.ts. The schemas' own types would need valibot wherever the library is used. */
export function intentType(): string {
	const variants = describeIntents().flatMap(({ kind, summary, fields }) => [
		"\t| {",
		`\t\t\t/** ${summary} */`,
		`\t\t\treadonly kind: "${kind}";`,
		...fields.flatMap(({ name, type, description }) => [
			`\t\t\t/** ${description} */`,
			`\t\t\treadonly ${name}: ${type.replaceAll("integer", "number")};`,
		]),
		"\t  }",
	]);
	const head =
		"// Written by `npm run generate` from core/refactor/registry.ts.\n\n/** An edit, in the rig's own terms. */";
	return `${head}\nexport type Intent =\n${variants.join("\n")};\n`;
}
