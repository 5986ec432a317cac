import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { summariseAnimation } from "../../../core/features/animation-summary";
import { findSwatches, spellColor } from "../../../core/features/colors";
import { complete } from "../../../core/features/completion/complete";
import { formatDocument } from "../../../core/features/format-document";
import { hoverAt } from "../../../core/features/hover/hover";
import { inlayHints } from "../../../core/features/inlay-hints";
import { findLenses } from "../../../core/features/lenses";
import { findDefinitions, findReferences, regionNamedAt } from "../../../core/features/navigation";
import { findFolds } from "../../../core/features/structure/folding";
import { outline } from "../../../core/features/structure/outline";
import { selectionRanges } from "../../../core/features/structure/selection-ranges";
import { nameTokens } from "../../../core/features/symbols/name-tokens";
import { prepareRename, renameSymbol } from "../../../core/features/symbols/rename";
import { searchSymbols } from "../../../core/features/symbols/search-symbols";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { applyEdits } from "../../../core/text/apply-edits";
import { inProject } from "../../../scripts/project-root";
import { KNIGHT } from "./marked-rig";

const RIGS = [
	KNIGHT,
	...FORMAT_VERSIONS.map((it) => readFileSync(inProject(`test/fixtures/everything/${it}.json`), "utf8")),
];
const EVERY_HINT = { offsetVertex: true, inheritedDelay: true, weightBones: true, frameNumbers: true };

/** Makes every request, and gives the spans in the answers that an editor would reject. */
function badSpans(text: string, positions: number[]) {
	const { rig, json } = new RigDocument(text);
	const all = { start: 0, end: text.length };
	const flat = (items) => items.flatMap((item) => [item, ...flat(item.children)]);
	const items = flat(outline(rig));
	findFolds(json);
	inlayHints(rig, all, EVERY_HINT);
	for (const animation of rig.animations.all) summariseAnimation(animation, rig);
	const spans = [items, findSwatches(rig), findLenses(rig), nameTokens(rig, all), formatDocument(json)].flat();
	spans.push(...searchSymbols(rig, () => true, 1000));
	const bad = items.filter(({ start, end, nameSpan }) => !isWithin(nameSpan, { start, end }));
	for (const at of positions) {
		regionNamedAt(rig, at);
		spellColor(rig, at, [0, 0, 0, 0]);
		const prepared = prepareRename(rig, at);
		if (prepared.symbol) applyEdits(text, renameSymbol(rig, prepared.symbol, "renamed").edits ?? []);
		const around = [complete(rig, at) ?? [], hoverAt(rig, at) ?? [], selectionRanges(rig, at)].flat();
		spans.push(...around, ...findDefinitions(rig, at), ...findReferences(rig, at));
		const completion = complete(rig, at);
		if (completion && !isWithin({ start: at, end: at }, completion)) bad.push(completion);
	}
	return [...bad, ...spans.filter((span) => !isWithin(span, all))];
}

function isWithin(inner, outer) {
	return outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end;
}

test("no request fails anywhere in a rig that is cut off, or has a piece missing", () => {
	const place = fc.integer({ min: 0, max: 1_000_000 }).map((it) => (it * 7919) % 1_000_003);
	const places = fc.array(place, { minLength: 20, maxLength: 20 });
	const gap = fc.oneof(fc.constant(Number.POSITIVE_INFINITY), fc.integer({ min: 1, max: 30 }));
	const property = fc.property(fc.nat(RIGS.length - 1), place, gap, places, (which, cutAt, missing, others) => {
		const cut = cutAt % (RIGS[which].length + 1);
		const text = RIGS[which].slice(0, cut) + RIGS[which].slice(cut + missing);
		const positions = [cut, Math.max(cut - 1, 0), Math.max(cut - 4, 0), ...others.map((at) => at % (text.length + 1))];
		expect(badSpans(text, positions)).toEqual([]);
	});
	fc.assert(property, { seed: 4, numRuns: 120 });
}, 120_000);

test("no request fails at the end of a small rig cut off at each point", () => {
	const small = JSON.stringify(JSON.parse(KNIGHT));
	for (let cut = 0; cut <= small.length; cut++) {
		expect(badSpans(small.slice(0, cut), [cut, Math.max(cut - 1, 0)]), `cut at ${cut}`).toEqual([]);
	}
}, 120_000);
