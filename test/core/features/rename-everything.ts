import { expect } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { prepareRename, renameSymbol } from "../../../core/features/symbols/rename";
import { searchSymbols } from "../../../core/features/symbols/search-symbols";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { officialRig } from "../../runtime/official";

/** Renames each symbol in turn, and holds each result to the check and to the official runtime. Gives their number. */
export function renameEverything(text: string, version: string, atlas: string): number {
	const document = new RigDocument(text);
	const [codes, poses] = [codesOf(document), posesOf(text, version, atlas)];
	const done = new Set();
	for (const { start } of searchSymbols(document.rig, () => true, Number.POSITIVE_INFINITY)) {
		const prepared = prepareRename(document.rig, start);
		if ("refusal" in prepared) {
			expect(prepared.refusal).toContain('"default" skin');
			continue;
		}
		const { kind, slot, name } = prepared.symbol;
		const label = JSON.stringify([kind, slot, name]);
		if (done.has(label)) continue;
		done.add(label);
		const renamed = applyEdits(text, renameSymbol(document.rig, prepared.symbol, 'a "new"/名').edits);
		expect(renamed, label).not.toBe(text);
		expect(codesOf(new RigDocument(renamed)), label).toEqual(codes);
		expect(posesOf(renamed, version, atlas) === poses, label).toBe(true);
	}
	return done.size;
}

function codesOf(document) {
	return checkRig(document).problems.map(({ code }) => code);
}

/** Everything but the names. */
function posesOf(text, version, atlas): string {
	const official = officialRig(version, text, atlas);
	const { skins, animations } = official.data;
	const poses = skins.flatMap((skin) => [
		official.pose(undefined, 0, skin.name),
		...animations.flatMap(({ name, duration }) =>
			[0.3, 0.8].map((at) => official.pose(name, at * duration, skin.name)),
		),
	]);
	return poses
		.flatMap(({ bones, slots }) => [
			bones.flatMap(Object.values),
			slots.map(({ region, color, vertices }) => [region, color, vertices.reduce((sum, it) => sum + it, 0)]),
		])
		.join();
}
