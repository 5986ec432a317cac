import { DEFAULT_BUDGETS } from "../protocol/budgets";
import { REQUIRED_KINDS } from "../protocol/config";
import { ENGINES } from "../protocol/engine";
import { FORMAT_VERSIONS } from "../protocol/version";
import { RULES } from "../rules/registry";
import { RULE_SETTINGS } from "./parse-config";

/** The JSON Schema of rigscope.config.json, for completion in editors. */
export function configSchema(): object {
	const rules = RULES.map(({ code, severity, what }) => [
		code,
		{ description: what, default: severity, enum: RULE_SETTINGS },
	]);
	const budgets = Object.entries(DEFAULT_BUDGETS).map(([name, { fine, limit }]) => [
		name,
		closedObject({
			fine: { description: "The cost is fine up to this.", type: "number", minimum: 0, default: fine },
			limit: { description: "The cost is too much above this.", type: "number", minimum: 0, default: limit },
		}),
	]);
	return {
		$schema: "http://json-schema.org/draft-07/schema#",
		title: "Rigscope configuration",
		...closedObject({
			$schema: { type: "string" },
			extends: { description: "The config to start from, relative to this file.", type: "string", minLength: 1 },
			runtime: { description: "The version of the Spine runtime that loads the rigs.", enum: FORMAT_VERSIONS },
			engines: {
				description:
					"The runtimes that load the rigs: js (Pixi, Phaser, three.js), csharp (Unity, MonoGame), cpp (Godot, Unreal, Cocos2d-x, Defold).",
				type: "array",
				items: { enum: ENGINES },
			},
			rules: { description: "Severities, by rule code.", ...closedObject(Object.fromEntries(rules)) },
			atlases: {
				description: "The atlas for the rigs that match each glob. Both are relative to this file.",
				type: "object",
				propertyNames: { minLength: 1 },
				additionalProperties: { type: "string", minLength: 1 },
			},
			budgets: { description: "What a rig's costs are compared with.", ...closedObject(Object.fromEntries(budgets)) },
			binaries: {
				description: "Whether a check of a folder takes in its binary skeletons.",
				type: "boolean",
				default: false,
			},
			exclude: {
				description: "Globs of files and folders that are not checked, relative to this file.",
				type: "array",
				items: { type: "string", pattern: "^[^!]" },
			},
			ignore: {
				description: "Problems to hide.",
				type: "array",
				items: {
					...closedObject({
						rule: { description: "The rule's code.", enum: RULES.map(({ code }) => code) },
						files: { description: "Only in the files that match this glob.", type: "string", pattern: "^[^!]" },
						pointer: { description: "Only at and under this JSON pointer.", type: "string", pattern: "^(/|$)" },
					}),
					required: ["rule"],
				},
			},
			require: {
				description: "The names that the game's code uses, for the rigs that match each glob.",
				type: "object",
				propertyNames: { minLength: 1 },
				additionalProperties: closedObject(
					Object.fromEntries(REQUIRED_KINDS.map((kind) => [kind, { type: "array", items: { type: "string" } }])),
				),
			},
		}),
	};
}

function closedObject(properties: Record<string, object>): object {
	return { type: "object", properties, additionalProperties: false };
}
