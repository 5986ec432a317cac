import { configSchema } from "../../core/config/config-schema";
import { jsonSchemaOf } from "../../core/format/json-schema";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { ruleReference } from "./rule-reference";

/** What each generated file should hold, by its path in the project. */
export function generatedFiles(): Map<string, string> {
	const json = (value: unknown): string => `${JSON.stringify(value, null, "\t")}\n`;
	return new Map([
		["docs/rules.md", ruleReference()],
		["schemas/rigscope.config.schema.json", json(configSchema())],
		...FORMAT_VERSIONS.map((version) => [`schemas/spine-${version}.schema.json`, json(jsonSchemaOf(version))] as const),
	]);
}
