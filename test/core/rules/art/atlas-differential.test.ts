import fc from "fast-check";
import { TextureAtlas } from "spine-core-4.2";
import { expect, test } from "vitest";
import { asMeant } from "../../../../core/atlas/as-meant";
import { parseAtlas } from "../../../../core/atlas/parse-atlas";
import { checkAtlas } from "../../../../core/rules/check-atlas";
import { fixAll } from "../../../../core/rules/fix-all";

const ATLAS = `a.png
size: 64, 32
filter: Linear, Linear
head
bounds: 2, 2, 20, 10
offsets: 1, 1, 22, 12
arm
bounds: 30, 2, 20, 10
rotate: 90

b.png
size: 64, 32
repeat: none
leg
xy: 1, 1
size: 8, 8
`;

/** The errors and warnings of a text, when a.png and b.png are the only images. */
function problemsOf(text) {
	const atlas = parseAtlas(text);
	const imageOf = (name) =>
		/^[ab]\.png$/.test(name) ? { kind: "image", width: 64, height: 32 } : { kind: "missing", neighbours: [] };
	const images = new Map(asMeant(atlas).pages.map(({ name }) => [name.text, imageOf(name.text)]));
	return checkAtlas({ atlas, images }).problems;
}

const slip = fc.tuple(
	fc.nat(ATLAS.length),
	fc.constantFrom(0, 0, 1, 2, 9),
	fc.constantFrom("", " ", "\n", "\n\n", ",", ":", "x", "-", "0"),
);
const mutant = fc
	.array(slip, { minLength: 1, maxLength: 3 })
	.map((slips) => slips.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), ATLAS));
const runs = { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) };

test("an atlas with no problem gives the runtime sound pages and UVs", () => {
	fc.assert(
		fc.property(mutant, (text) => {
			if (problemsOf(text).length > 0) return;
			const { pages, regions } = new TextureAtlas(text);
			for (const { name, minFilter, magFilter } of pages) {
				expect([name, minFilter, magFilter]).toEqual([
					expect.stringMatching(/^[ab]\.png$/),
					expect.any(Number),
					expect.any(Number),
				]);
			}
			for (const { u, v, u2, v2, offsetX, originalHeight } of regions) {
				expect([u, v, u2, v2].every((uv) => uv >= 0 && uv <= 1)).toBe(true);
				expect(offsetX + originalHeight).not.toBeNaN();
			}
		}),
		runs,
	);
});

test("safe fixes settle, and leave no more problems than there were", () => {
	fc.assert(
		fc.property(mutant, (text) => {
			const left = problemsOf(fixAll(text, problemsOf).text);
			expect(left.filter(({ fixes: [fix], code }) => fix?.safe || code === "rule-failed")).toEqual([]);
			expect(left.length).toBeLessThanOrEqual(problemsOf(text).length);
		}),
		runs,
	);
});
