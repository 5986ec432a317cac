import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { quotedSpanOf } from "../../../core/features/symbols/occurrence";
import { occurrencesOf, occurrencesOfKind } from "../../../core/features/symbols/symbol-index";
import { inProject } from "../../../scripts/project-root";
import { KNIGHT } from "./marked-rig";

const KINDS = ["bone", "slot", "skin", "attachment", "event", "animation", "ik"];
const { animations, ...setup } = JSON.parse(readFileSync(inProject("test/fixtures/everything/4.2.json"), "utf8"));
const RIGS = [KNIGHT, JSON.stringify({ animations, ...setup })];

const described = (occurrences) =>
	occurrences.map(({ node, ...rest }) => ({ ...rest, pointer: node.pointer, ...quotedSpanOf({ node, ...rest }) }));

/** What the index of `document` says of each name, and what a search of the same text finds. */
function indexedAndSearched(document) {
	const fresh = new RigDocument(document.source.toString()).rig;
	const searched = KINDS.flatMap((kind) => occurrencesOfKind(fresh, kind));
	const symbols = new Map(searched.map((it) => [JSON.stringify([it.kind, it.name, it.slot]), it]));
	const indexed = [...symbols.values()].flatMap((symbol) => occurrencesOf(document.rig, symbol));
	return [indexed, searched].map((found) => described(found).sort((a, b) => a.start - b.start));
}

test("the index finds what a search does, after any edits", () => {
	const edit = fc.record({
		place: fc.integer({ min: 0, max: 1_000_000 }).map((it) => (it * 7919) % 1_000_003),
		removed: fc.constantFrom(0, 0, 1, 3),
		text: fc.constantFrom(" ", "\n\t", "", "x", "1", '"', ",", "}"),
	});
	fc.assert(
		fc.property(fc.constantFrom(...RIGS), fc.array(edit, { minLength: 1, maxLength: 4 }), (rig, edits) => {
			const document = new RigDocument(rig);
			expect(indexedAndSearched(document)[0].length).toBeGreaterThan(20);
			for (const { place, removed, text } of edits) {
				const start = place % (document.source.length - removed);
				document.edit({ start, end: start + removed, text });
				const [indexed, searched] = indexedAndSearched(document);
				expect(indexed).toEqual(searched);
			}
		}),
		{ seed: 18, numRuns: Number(process.env.FUZZ_RUNS ?? 75) },
	);
});
