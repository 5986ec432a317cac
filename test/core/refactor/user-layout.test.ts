import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { renameSymbol } from "../../../core/features/symbols/rename";
import { refactor } from "../../../core/refactor/refactor";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";

const indented = (value) => JSON.stringify(value, null, 2);

describe.each([
	["minified", (value) => JSON.stringify(value)],
	["one number a line", indented],
	["one number a line, with CRLF", (value) => indented(value).replaceAll("\n", "\r\n")],
	["one line with spaces", (value) => indented(value).replace(/,\n */g, ", ").replace(/\n */g, "")],
])("a generated file, %s", (_, write) => {
	test.each([
		["3.8", { kind: "upgrade", to: "4.0" }],
		["4.2", { kind: "upgrade", to: "4.3" }],
		["4.2", { kind: "insertBone", name: "new", parent: "root" }],
		["4.2", { kind: "insertSlot", name: "new", bone: "root", before: null }],
	])("is as its generator would write it after an edit of %s: %j", (version, intent) => {
		const text = write(JSON.parse(everything(version).text));
		const edited = applyEdits(text, refactor(new RigDocument(text).rig, intent).edits);
		expect(edited).not.toBe(text);
		expect(edited).toBe(write(JSON.parse(edited)));
	});
});

describe("an animation that is written twice", () => {
	const { rig } = new RigDocument(`{ "skeleton": { "spine": "4.2.00" }, "bones": [ { "name": "root" } ],
		"animations": { "idle": { "bones": {} }, "idle": {}, "walk": {} } }`);

	test("is not deleted or renamed, which would bring the ignored one to life", () => {
		expect(refactor(rig, { kind: "delete", part: { kind: "animation", name: "idle" } }).refusal).toBe(
			'Mend the problem at line 2 first. This object has "idle" twice; only the last is read.',
		);
		expect(renameSymbol(rig, { kind: "animation", name: "idle" }, "rest").refusal).toContain("More than one animation");
	});

	test("is no obstacle to an edit elsewhere", () => {
		expect(refactor(rig, { kind: "delete", part: { kind: "animation", name: "walk" } }).edits).toHaveLength(1);
	});
});
