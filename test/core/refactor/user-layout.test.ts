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

describe("an insert follows its neighbours, whatever the layout of the header", () => {
	const rigOf = (bones, keys = ["{}"]) => `{
	"skeleton": {
		"spine": "4.2.00"
	},
	"bones": [
		${bones.join(",\n\t\t")}
	],
	"slots": [
		${bones[0].replace(/"name"(: ?)"a"/, '"name"$1"a", "bone"$1"a"')}
	],
	"animations": { "go": { "bones": { "a": { "rotate": [
		${keys.join(",\n\t\t")}
	] } } } }
}`;
	const edited = (text, intent) => applyEdits(text, refactor(new RigDocument(text).rig, intent).edits);
	const broken = (...members) => `{\n\t\t\t${members.join(",\n\t\t\t")}\n\t\t}`;
	const large = ['"name": "b"', '"parent": "a"', '"x": 1', '"y": 1', '"length": 1', '"scaleX": 2', '"scaleY": 2'];

	test.each([
		[['{ "name": "a" }'], '{ "name": "new", "parent": "a" }'],
		[['{"name": "a"}'], '{"name": "new", "parent": "a"}'],
		[['{"name":"a"}'], '{"name":"new","parent":"a"}'],
		[['{ "name": "a" }', broken(...large)], '{ "name": "new", "parent": "a" }'],
		[[broken('"name": "a"')], broken('"name": "new"', '"parent": "a"')],
		[[broken('"name": "a"'), '{ "name": "b", "parent": "a" }'], '{ "name": "new", "parent": "a" }'],
	])("a bone after %j is %s", (bones, wanted) => {
		expect(edited(rigOf(bones), { kind: "insertBone", name: "new", parent: "a" })).toContain(`\t\t${wanted}\n\t],`);
	});

	test("a slot", () => {
		const intent = { kind: "insertSlot", name: "new", bone: "a", before: "a" };
		expect(edited(rigOf(['{ "name": "a" }']), intent)).toContain('\t\t{ "name": "new", "bone": "a" },\n');
	});

	test("a key with a curve, among such keys on one line", () => {
		const text = rigOf(['{ "name": "a" }'], ['{"curve": [0.5, 0, 1.5, 10]}', '{"time": 2, "value": 10}']);
		const pose = [{ a: 1, b: 0, c: 0, d: 1 }];
		const intent = { kind: "dragBone", at: { animation: "go", time: 1 }, bone: "a", change: { rotate: 5 }, pose };
		expect(edited(text, intent)).toMatch(/\t\t\{"time": 1, "value": 10, "curve": \[\d[^\n]*\d\]\},\n/);
	});
});

describe("an animation that is written twice", () => {
	const { rig } = new RigDocument(`{ "skeleton": { "spine": "4.2.00" }, "bones": [ { "name": "root" } ],
		"animations": { "idle": { "bones": {} }, "idle": {}, "walk": {} } }`);

	test("is not deleted or renamed, which would bring the ignored one to life", () => {
		expect(refactor(rig, { kind: "delete", part: { kind: "animation", name: "idle" } }).refusal).toBe(
			'Fix the problem at line 2 first. This object has "idle" twice; only the last is read.',
		);
		expect(renameSymbol(rig, { kind: "animation", name: "idle" }, "rest").refusal).toContain("More than one animation");
	});

	test("is no obstacle to an edit elsewhere", () => {
		expect(refactor(rig, { kind: "delete", part: { kind: "animation", name: "walk" } }).edits).toHaveLength(1);
	});
});
