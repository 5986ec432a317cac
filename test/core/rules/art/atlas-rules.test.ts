import { describe, expect, test } from "vitest";
import { asMeant } from "../../../../core/atlas/as-meant";
import { parseAtlas } from "../../../../core/atlas/parse-atlas";
import { checkAtlas } from "../../../../core/rules/check-atlas";
import { RULES } from "../../../../core/rules/registry";
import { applyEdits } from "../../../../core/text/apply-edits";
import { EVERY_ENGINE } from "../../../support/engines";
import { withShortMessages } from "../problems";

const FILES = new Map([
	["flag.png", { kind: "image", width: 64, height: 32 }],
	["damaged.png", { kind: "unknown" }],
	["pointer.ktx", { kind: "lfs-pointer" }],
	["flag.ktx", { kind: "unknown" }],
]);

function problemsOf(text, options = {}) {
	const atlas = parseAtlas(text);
	const missing = { kind: "missing", neighbours: ["flag.png"] };
	const images = new Map(asMeant(atlas).pages.map(({ name }) => [name.text, FILES.get(name.text) ?? missing]));
	return withShortMessages(checkAtlas({ atlas, images }, options).problems);
}

const codesOf = (text, options = {}) => problemsOf(text, options).map(({ code }) => code);

const PAGE = "flag.png\nsize: 64, 32\n";
const REGION = "flag\nbounds: 0, 0, 40, 20\n";

describe.each(RULES.filter(({ example }) => example.language === "spine-atlas"))("$code", ({ code, example }) => {
	test.each(["\n", "\r\n"])("finds its bad example alone, and any fix gives the good one (%j)", (lineEnd) => {
		const [bad, good] = [example.bad, example.good].map((text) => text.replaceAll("\n", lineEnd));
		expect(codesOf(bad)).toEqual([code]);
		expect(codesOf(good, EVERY_ENGINE)).toEqual([]);
		const [fix] = problemsOf(bad)[0].fixes;
		if (fix) expect(applyEdits(bad, fix.edits)).toBe(good);
	});
});

test.each([
	[`${PAGE}flag\n\n \nbounds: 0, 0, 40, 20\n`, "atlas-stray-blank-line", PAGE + REGION],
	[`flag.png\n\nsize: 64, 32\n${REGION}`, "atlas-stray-blank-line", PAGE + REGION],
	[`flag.png\nsize: 0,0\n${REGION}`, "atlas-missing-page-size", PAGE + REGION],
	[`flag.png\n\tpma: true\n${REGION}`, "atlas-missing-page-size", `flag.png\n\tsize: 64, 32\n\tpma: true\n${REGION}`],
	[`flag.png\nSize: 64, 32\n${REGION}`, "atlas-misspelt-field", PAGE + REGION],
	[`flag.png\nsize: 8, 8\n${REGION}`, "atlas-page-size-mismatch", PAGE + REGION],
	[`${PAGE}flag\nbounds: 0, 0, 40.0, 20\n`, "atlas-invalid-value", PAGE + REGION],
	[`${PAGE}pma: True\n${REGION}`, "atlas-invalid-value", `${PAGE}pma: true\n${REGION}`],
	[`${PAGE}filter: Linaer, Linear\n${REGION}`, "atlas-invalid-value", `${PAGE}filter: Linear, Linear\n${REGION}`],
	[`${PAGE}filter: Linear\n${REGION}`, "atlas-invalid-value", undefined],
	[`flag.png\nsize: 64x32\n${REGION}`, "atlas-invalid-value", undefined],
	[`${PAGE}flag\nbounds: -1, 0, 40, 20\n`, "atlas-invalid-value", undefined],
	[`${PAGE}${REGION}rotate: 45\n`, "atlas-invalid-value", undefined],
	[`${PAGE}flag\nxy: 0, 0\n`, "atlas-missing-bounds", undefined],
	[`${PAGE}${REGION}rotate: 270\n`, "atlas-region-off-page", undefined],
])("%j has one problem, %s", (text, code, fixed) => {
	const problems = problemsOf(text);
	expect(problems).toMatchObject([{ code, pointer: null }]);
	expect(problems[0].fixes.map(({ edits }) => applyEdits(text, edits))[0]).toBe(fixed);
});

test.each([
	["fields of its own", `${PAGE}scale: 0.5\n${REGION}origin: 1, 2\nsplit: 1, 1, 1, 1\nhotspot: 3\n`],
	["a turned region that fits", `${PAGE}flag\nbounds: 0, 0, 20, 60\nrotate: true\n`],
	["a flipbook", `${PAGE}${REGION}index: 1\n${REGION}index: 2\n`],
	["a GPU texture", `flag.ktx\nsize: 64, 32\nfilter: Linear, Linear\n${REGION}`],
	["a region named like an image", `${PAGE}pole.png\nxy: 0, 0\nsize: 4, 4\n`],
	["blank lines at both ends", `\n${PAGE}${REGION}\n\n`],
])("%s is fine", (_, text) => expect(codesOf(text)).toEqual([]));

test.each([
	["bounds: 0, 0, 0, 20", "error", 'The width of "flag" is 0'],
	["bounds: 0, 0, 0, 0", "error", 'The width of "flag" is 0'],
	["xy: 0, 0\nsize: 4, 0", "error", 'The height of "flag" is 0'],
	["bounds: 0, 0, 4, 4\noffsets: 0, 0, 4, 0", "error", "The original height"],
	["bounds: 0, 0, 0, 4\noffsets: 0, 0, 4, 4", "warning", "nothing is drawn"],
	["bounds: 0, 0, 4, 4, 9", "warning", "but has more"],
	["xy: 0, 5, 0\nsize: 4, 4", "warning", "but has more"],
])("%j has one %s", (fields, severity, words) => {
	expect(problemsOf(`${PAGE}flag\n${fields}`)).toMatchObject([
		{ code: "atlas-invalid-value", severity, message: expect.stringContaining(words) },
	]);
});

test.each([
	["65, 34", "hint"],
	["64, 35", "warning"],
])("a page of %s over an image of 64, 32 is a %s", (size, severity) => {
	expect(problemsOf(`flag.png\nsize: ${size}\n${REGION}`)).toMatchObject([{ severity }]);
});

test("a Git LFS pointer in place of a page is named, whatever the page's format", () => {
	expect(problemsOf(`pointer.ktx\nsize: 64, 32\n${REGION}`)).toMatchObject([
		{ code: "atlas-damaged-image", message: expect.stringContaining("git lfs pull") },
	]);
});

test.each([
	["two names that trim alike", `${PAGE} ${REGION}  ${REGION}`],
	["a dot that may mark thousands", `${PAGE}flag\nbounds: 0, 0, 1.000, 20`],
])("the fix for %s is not safe", (_, text) => {
	expect(new Set(problemsOf(text).map(({ fixes }) => fixes[0].safe))).toEqual(new Set([false]));
});

test("a space that one rig has is still stray for another rig that lacks it", () => {
	const users = [" flag", "flag"].map((name) => ({ version: "4.2", regions: new Set([name]) }));
	expect(problemsOf(`${PAGE} ${REGION}`, { users })).toMatchObject([
		{ code: "atlas-stray-space", fixes: [{ safe: false }] },
	]);
});

test("the 3.8 JavaScript reader forgives stray spaces and a missing size", () => {
	const text = "flag.png\nflag \nxy: 0, 0\nsize: 4, 4\n";
	const codesFor = (...versions) =>
		codesOf(text, { users: versions.map((version) => ({ version, regions: new Set() })) });
	expect(codesFor("3.8")).toEqual(["engine-rejects-atlas"]);
	expect(codesFor("3.8", "4.0")).toEqual(["atlas-missing-page-size", "atlas-stray-space"]);
});

test("an atlas may not be UTF-16", () => {
	expect(codesOf(PAGE + REGION, { encoding: "utf-16le-bom" })).toEqual(["file-encoding"]);
});

test("severities are the user's to set", () => {
	const severities = new Map([
		["atlas-stray-space", "off"],
		["atlas-missing-bounds", "hint"],
	]);
	expect(problemsOf(`${PAGE}flag \n`, { severities })).toMatchObject([
		{ code: "atlas-missing-bounds", severity: "hint" },
	]);
});

test("a rule that throws loses only its own result", () => {
	const images = {
		get() {
			throw new Error("bug");
		},
	};
	const { problems } = checkAtlas({ atlas: parseAtlas(`${PAGE}flag \nbounds: 0, 0, 4, 4`), images });
	expect(new Set(problems.map(({ code }) => code))).toEqual(new Set(["rule-failed", "atlas-stray-space"]));
});

describe("what only the JavaScript readers forgive", () => {
	const old = { users: [{ version: "3.8", regions: new Set(["flag"]) }] };
	const recent = { users: [{ version: "4.2", regions: new Set(["flag"]) }] };
	const withField = (line) => `${PAGE}${line}\n${REGION}`;

	test.each([
		[withField("filter: linear, Linear"), recent, "warning error hint", withField("filter: Linear, Linear")],
		[withField("format: RGBA"), recent, "warning error hint", withField("format: RGBA8888")],
		[withField("pma: true "), recent, "hint hint hint", withField("pma: true")],
		[`flag.png \nsize: 64, 32\n${REGION}`, recent, "warning hint error", PAGE + REGION],
		[` ${PAGE}${REGION}`, old, "warning error hint", PAGE + REGION],
		[`${PAGE}flag \nbounds: 0, 0, 40, 20\n`, old, "warning error error", PAGE + REGION],
		[`flag.png\n${REGION}`, old, "warning hint error", PAGE + REGION],
		[(PAGE + REGION).replaceAll("\n", "\r").concat("\n"), recent, "warning hint error", `${PAGE}${REGION.trim()}\r\n`],
		[PAGE + REGION, { encoding: "utf-8-bom" }, "warning hint error", PAGE + REGION],
	])("%j", (text, options, severities, good) => {
		const under = (...named) => problemsOf(text, { ...options, engines: { named } });
		const problems = [...under(), ...under("csharp"), ...under("cpp")];
		expect(problems.map(({ severity }) => severity).join(" ")).toBe(severities);
		expect(applyEdits(text, problems[0].fixes[0]?.edits ?? [])).toBe(good);
	});

	test("a space after a number harms none", () => {
		expect(codesOf(`flag.png\nsize: 64 , 32 \n${REGION}`, EVERY_ENGINE)).toEqual([]);
	});
});
