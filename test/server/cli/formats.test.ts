import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { DEFORM, FLAG_ATLAS, flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const broken = flagRig({ keys: [OVERFLOWING_KEY] });
/** Its animation's name would clear a terminal, and start a line of its own in a CI log. */
const oddlyNamed = broken.replace("wave", String.raw`\u001b[2J\n::error::100%`);

describe("text", () => {
	test("marks the value in its line of source", () => {
		const lines = runCli(scratchFolder({ "flag.json": broken }), ["check"]).stdout.split("\n");
		expect(lines[0]).toMatch(/^flag\.json:10:14: error: .+ \[deform-overflow\]$/);
		expect(lines.slice(1)).toEqual([
			'  10 | { "offset": 7, "vertices": [1, 2] }',
			"     |             ^",
			`  at ${DEFORM}/0/offset`,
			expect.stringMatching(/^ {2}see flag\.json:5:60: /),
			"",
			"Checked 1 skeleton: 1 error.",
			"",
		]);
	});

	test("shows a short part of a minified line", () => {
		const { stdout } = runCli(scratchFolder({ "flag.json": JSON.stringify(JSON.parse(broken)) }), ["check"]);
		const [, source, carets] = stdout.split("\n");
		expect(source.length).toBeLessThan(110);
		expect(source[carets.indexOf("^")]).toBe("7");
	});

	test("folds one mistake made a hundred times", () => {
		const keys = Array.from({ length: 100 }, (_, time) => `{ "time": ${time}, "offset": 7, "vertices": [1, 2] }`);
		const folder = scratchFolder({ "flag.json": flagRig({ keys }) });
		const { stdout } = runCli(folder, ["check"]);
		expect(stdout.split("\n").length).toBeLessThan(12);
		expect(stdout).toContain("99 more deform-overflow errors, on lines 11, 12,");
		expect(runCli(folder, ["check", "--no-fold"]).stdout.match(/\[deform-overflow\]/g)).toHaveLength(100);
	});

	test("keeps a name from driving the terminal", () => {
		const { stdout } = runCli(scratchFolder({ "flag.json": oddlyNamed }), ["check"]);
		expect(stdout).toContain(String.raw`at /animations/\u001b[2J\u000a::error::100%/`);
		expect(stdout).not.toContain("\x1b");
	});
});

test("GitHub gets one escaped command for each problem", () => {
	const { stdout } = runCli(scratchFolder({ "a,b.json": oddlyNamed }), ["check", "--format", "github"]);
	expect(stdout).toMatch(
		/^::error file=a%2Cb\.json,line=10,endLine=10,col=14,endColumn=15,title=rigscope deform-overflow::.+%0A::error::100%25.+\n$/,
	);
});

test("SARIF fits its schema", () => {
	// Ajv reads this draft-04 schema rightly once the two fields that say so are gone.
	const { $schema, id, ...rest } = schema;
	const formats = { uri: URL.canParse, "uri-reference": /^[\w%./~!*'()-]*$/, "date-time": true };
	const fits = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(rest);

	const folder = scratchFolder({ "my rigs/旗.json": broken.replace("wave", "[a](b)"), "my rigs/旗.atlas": FLAG_ATLAS });
	const log = JSON.parse(runCli(folder, ["check", "--format", "sarif"]).stdout);
	expect(fits(log) || fits.errors).toBe(true);
	const [{ results, tool }] = log.runs;
	expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual([
		"deform-overflow",
		"atlas-missing-image",
	]);
	expect(results[0].message.text).toContain(String.raw`/animations/\[a\](b)/`);
	expect(results[0].locations[0].physicalLocation).toEqual({
		artifactLocation: { uri: "my%20rigs/%E6%97%97.json" },
		region: { startLine: 10, startColumn: 14, endLine: 10, endColumn: 15 },
	});
});
