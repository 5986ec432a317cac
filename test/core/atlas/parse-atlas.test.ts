import fc from "fast-check";
import { TextureAtlas as Atlas40 } from "spine-core-4.0";
import { TextureAtlas as Atlas41 } from "spine-core-4.1";
import { TextureAtlas as Atlas42 } from "spine-core-4.2";
import { TextureAtlas as Atlas43 } from "spine-core-4.3";
import { expect, test } from "vitest";
import { asMeant } from "../../../core/atlas/as-meant";
import { parseAtlas } from "../../../core/atlas/parse-atlas";

const NUMBERS = ["x", "y", "width", "height", "degrees", "offsetX", "offsetY", "originalWidth", "originalHeight"];

const space = fc.constantFrom("", "", "", " ", "\t", "\uFEFF");
const value = fc.oneof(
	{ weight: 6, arbitrary: fc.integer({ min: -5, max: 300 }).map(String) },
	fc.constantFrom("true", "false", "Linear", "1.5", "0x10", "1e3", "7px", "a:b"),
);
const fieldOf = (names, least) =>
	fc
		.tuple(
			space,
			fc.constantFrom(...names),
			space,
			fc.array(fc.tuple(space, value), { minLength: least, maxLength: 6 }),
		)
		.map(([indent, name, gap, values]) => `${indent}${name}${gap}:${values.map((pair) => pair.join("")).join(",")}`);
// A line with too few values is left out: the runtimes fill it up from earlier lines, and a rule reports it.
const line = fc.oneof(
	fieldOf(["bounds", "offsets"], 4),
	fieldOf(["size", "xy", "orig", "offset", "filter"], 2),
	fieldOf(["rotate", "pma", "index", "repeat", "format", "split", "Size", ""], 1),
	fc
		.tuple(space, fc.constantFrom("a", "b", "a b", "page.png", "腕", "__proto__"), space)
		.map((parts) => parts.join("")),
	space,
);
const atlasText = fc
	.array(fc.tuple(line, fc.constantFrom("\n", "\n", "\r\n", "\r", "\n\n")), { maxLength: 30, size: "max" })
	.map((lines) => lines.flat().join(""));

test.each([
	["4.0", Atlas40],
	["4.1", Atlas41],
	["4.2", Atlas42],
	["4.3", Atlas43],
])("reads any text as the %s runtime does", (_, TextureAtlas) => {
	const pick = (region) => NUMBERS.map((name) => region[name]);
	fc.assert(
		fc.property(atlasText, (text) => {
			const theirs = new TextureAtlas(text);
			const ours = parseAtlas(text);
			expect(
				ours.pages.map((page) => [
					[page.name.text, page.width, page.height, page.premultiplied],
					page.regions.map((region) => [region.name.text, ...pick(region)]),
				]),
			).toEqual(
				theirs.pages.map((page) => [
					[page.name, page.width, page.height, page.pma],
					theirs.regions.filter((region) => region.page === page).map((region) => [region.name, ...pick(region)]),
				]),
			);
			for (const [name, region] of ours.regions) expect(pick(region)).toEqual(pick(theirs.findRegion(name)));
		}),
		{ seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
	);
});

test("every name and value knows its place", () => {
	fc.assert(
		fc.property(atlasText, (text) => {
			const blocks = parseAtlas(text).pages.flatMap((page) => [page, ...page.regions]);
			const words = blocks.flatMap(({ name, fields }) => [name, ...fields.flatMap((f) => [f.name, ...f.values])]);
			expect(words.map(({ start, end }) => text.slice(start, end))).toEqual(words.map((word) => word.text));
		}),
		{ seed: 7, numRuns: 200 },
	);
});

test("fields that blank lines have cut off rejoin their page, however many there are", () => {
	const { pages, falsePages } = asMeant(parseAtlas(`flag.png\n${"a: 1\n\n".repeat(50_000)}`));
	expect([pages.map(({ fields }) => fields.length), falsePages.length]).toEqual([[50_000], 49_999]);
});
