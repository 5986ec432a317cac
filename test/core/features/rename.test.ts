import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { prepareRename, renameSymbol } from "../../../core/features/symbols/rename";
import { applyEdits } from "../../../core/text/apply-edits";
import { inProject } from "../../../scripts/project-root";
import { KNIGHT, pointAt } from "./marked-rig";
import { renameEverything } from "./rename-everything";

/** The text afterwards, or the reason for refusing. */
function rename(landmark, name, source = KNIGHT) {
	const { rig, at, text } = pointAt(source, landmark);
	const prepared = prepareRename(rig, at);
	const result = "refusal" in prepared ? prepared : renameSymbol(rig, prepared.symbol, name);
	return result.refusal ?? applyEdits(text, result.edits);
}

test("an attachment is renamed in every skin, and keeps its image", () => {
	expect(rename('"attachment": "he‸ad"', "helm")).toBe(
		KNIGHT.replace('"attachment": "head"', '"attachment": "helm"')
			.replace('"head": { "width"', '"helm": { "path": "head", "width"')
			.replace('"head": { "path": "gold', '"helm": { "path": "gold')
			.replace('2, "name": "head"', '2, "name": "helm"'),
	);
});

test("a name is free when only another kind has it", () => {
	expect(rename('"ai‸m"', "root")).toBe(KNIGHT.replace('"aim"', '"root"'));
});

test("a member that a later one hides is renamed with it", () => {
	const source = '{ "bones": [ { "name": "a" } ], "animations": { "x": { "bones": { "a": {}, "a": {} } } } }';
	expect(rename('"‸a"', "b", source)).toBe(source.replaceAll('"a"', '"b"'));
});

test("a missing bracket stops a rename, which could miss a use", () => {
	const source = KNIGHT.replace('"hull": 3,', '"hull": [ 3,');
	expect(rename('"cl‸ang"', "bang", source)).toBe(
		"A bracket is missing or spare, so a use of the name could be missed.",
	);
});

test("half-typed text elsewhere does not stop a rename", () => {
	const source = KNIGHT.replace('"hull": 3,', '"hull');
	expect(rename('"cl‸ang"', "bang", source)).toBe(source.replaceAll("clang", "bang"));
});

test.each([
	['"bone": "he‸ad"', "root", 'There is already a bone named "root".'],
	['"fi‸re"', "head", 'There is already an attachment named "head" in slot "head".'],
	['"def‸ault"', "base", 'The "default" skin cannot be renamed'],
	['"go‸ld"', "default", "always on"],
	['"go‸ld"', "", "cannot be empty"],
	['"hu‸ll"', "x", "Only a bone"],
])("%s to %j is refused", (landmark, name, reason) => {
	expect(rename(landmark, name)).toContain(reason);
});

test("a name that is unknown, or declared twice, or would hide a member, is refused", () => {
	expect(rename('"ti‸p"', "x", KNIGHT.replace('"target": "root"', '"target": "tip"'))).toContain("There is no bone");
	expect(rename('"ro‸ot"', "x", KNIGHT.replace('"head"', '"root"'))).toContain("More than one bone");
	const stray = KNIGHT.replace('"bones": {', '"bones": { "x": {},');
	expect(rename('"bone": "he‸ad"', "x", stray)).toContain("one would be lost");
});

test.each(["4.0", "4.3"])(
	"no rename changes the check or a pose of the %s rig that has everything",
	(version) => {
		const read = (extension) => readFileSync(inProject(`test/fixtures/everything/${version}.${extension}`), "utf8");
		expect(renameEverything(read("json"), version, read("atlas"))).toBeGreaterThan(30);
	},
	120_000,
);
