import Ajv from "ajv";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG } from "../../../core/config/config";
import { configSchema } from "../../../core/config/config-schema";
import { parseConfig } from "../../../core/config/parse-config";

const fitsSchema = new Ajv().compile(configSchema());

test("reads every setting", () => {
	const written = {
		$schema: "schema.json",
		runtime: "4.2",
		rules: { "missing-region": "off" },
		atlases: { "a/*": "a.atlas" },
		budgets: { bones: { fine: 200 }, ik: { fine: 1, limit: 2 } },
		binaries: true,
		exclude: ["build"],
		engines: ["csharp", "cpp"],
		extends: "base.json",
		ignore: [{ rule: "comment", files: "old", pointer: "/bones" }],
		require: { "a/*": { bones: ["hip"] } },
	};
	expect(parseConfig(JSON.stringify(written))).toEqual({
		problems: [],
		config: {
			binaries: true,
			engines: ["csharp", "cpp"],
			runtime: "4.2",
			severities: new Map([["missing-region", "off"]]),
			atlases: [{ glob: "a/*", file: "a.atlas" }],
			budgets: { ...DEFAULT_CONFIG.budgets, bones: { fine: 200, limit: 200 }, ik: { fine: 1, limit: 2 } },
			exclude: ["build"],
			extends: expect.objectContaining({ path: "base.json" }),
			ignore: written.ignore,
			require: [{ glob: "a/*", names: { bones: ["hip"] } }],
		},
	});
	expect(fitsSchema(written)).toBe(true);
});

test.each([
	["[]", "[]", "The config must be an object."],
	['{"runtime": 4.2}', "4.2", '"runtime" must be "3.8", "4.0", "4.1", "4.2" or "4.3".'],
	['{"excludes": []}', '"excludes"', 'Did you mean "exclude"?'],
	['{"rules": {"missing-regoin": "off"}}', '"missing-regoin"', 'Did you mean "missing-region"?'],
	['{"rules": {"missing-region": "warn"}}', '"warn"', '"off", "hint", "warning" or "error"'],
	['{"rules": null}', "null", '"rules" must be an object.'],
	['{"atlases": {"a": true}}', "true", "a glob and a path"],
	['{"budgets": {"bones": 5}}', "5", '{ "fine": 60, "limit": 100 }'],
	['{"budgets": {"bones": {"limit": -1}}}', "-1", "0 or more"],
	['{"budgets": {"__proto__": {}}}', '"__proto__"', "There is no budget"],
	['{"exclude": "build"}', '"build"', "a list of globs"],
	['{"exclude": ["!build"]}', '"!build"', 'no leading "!"'],
	['{"extends": ["a.json"]}', '["a.json"]', "the path of one config"],
	['{"ignore": ["comment"]}', '"comment"', "names a rule"],
	['{"ignore": [{"rule": "coment"}]}', '"coment"', 'Did you mean "comment"?'],
	['{"ignore": [{"rule": "comment", "file": "a"}]}', '"file"', 'Did you mean "files"?'],
	['{"ignore": [{"rule": "comment", "pointer": "bones"}]}', '"bones"', "must start with a slash"],
	['{"require": {"a": {"bone": []}}}', '"bone"', 'Did you mean "bones"?'],
])("%s is refused, by the schema too", (text, marked, message) => {
	const { config, problems } = parseConfig(text);
	expect(problems.map((problem) => [text.slice(problem.start, problem.end), problem.message])).toEqual([
		[marked, expect.stringContaining(message)],
	]);
	expect(config).toEqual(DEFAULT_CONFIG);
	expect(fitsSchema(JSON.parse(text))).toBe(false);
});

test("a syntax error is placed, and the rest still counts", () => {
	const { config, problems } = parseConfig('{"runtime": "4.1",}');
	expect(problems).toMatchObject([{ start: 17, end: 18 }]);
	expect(config.runtime).toBe("4.1");
});
