import { readFileSync } from "node:fs";
import { configSchema } from "../../core/config/config-schema";
import { jsonSchemaOf } from "../../core/format/json-schema";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { intentSchema } from "../../core/refactor/describe-intents";
import { REFACTORINGS } from "../../core/refactor/registry";
import { inProject } from "../project-root";
import { compiledScanner } from "./compiled-scanner";
import { intentReference } from "./intent-reference";
import { intentType } from "./intent-type";
import { manifestWith, paletteCommandsOf } from "./palette-commands";
import { ruleReference } from "./rule-reference";

/** What each generated file should hold, by its path in the project. */
export function generatedFiles(): Map<string, string> {
	const json = (value: unknown): string => `${JSON.stringify(value, null, "\t")}\n`;
	const palette = REFACTORINGS.flatMap(paletteCommandsOf);
	return new Map([
		["package.json", json(manifestWith(readFileSync(inProject("package.json"), "utf8"), palette))],
		["client/refactor/palette.json", json(Object.fromEntries(palette.map((it) => [it.command, it.intent])))],
		["core/json/compiled-scanner.ts", compiledScanner()],
		["docs/intents.md", intentReference()],
		["docs/rules.md", ruleReference()],
		["server/library/intent-type.ts", intentType()],
		["schemas/intent.schema.json", json(intentSchema())],
		["schemas/rigscope.config.schema.json", json(configSchema())],
		...FORMAT_VERSIONS.map((version) => [`schemas/spine-${version}.schema.json`, json(jsonSchemaOf(version))] as const),
	]);
}
