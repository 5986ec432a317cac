import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { applyIntents } from "../../../core";
import schema from "../../../schemas/intent.schema.json";
import { attempt, edit, everything } from "./judge";
import { canBeRenamed, partsOf, tryDuplicate, tryRename } from "./trials";

describe.each(["3.8", "4.3"])("the %s rig that uses everything", (version) => {
	const text = everything(version);
	const parts = partsOf(JSON.parse(text));

	test("poses as before after a rename of each kind of part", () => {
		const constraints = parts.at(-2);
		for (const part of [...parts.map((it) => it.findLast(canBeRenamed)), ...constraints]) tryRename(text, part);
	});

	test("poses as before after each kind of part is duplicated, and the copy poses as its original", () => {
		const [bones, slots, skins, , animations, , attachments] = parts;
		const { animations: keys } = JSON.parse(text);
		const reordered = JSON.stringify(Object.values(keys).map((it) => [it.drawOrder, it.drawOrderFolder]));
		const inDrawOrders = slots.filter(({ name }) => reordered.includes(`"${name}"`));
		const cloth = attachments.find(({ key }) => key === "cloth");
		for (const part of [bones[0], ...inDrawOrders, skins.at(-1), animations[0], cloth]) tryDuplicate(text, part);
	});
});

const RIG = `{
  "skeleton": {"spine": "4.2.00"},
  "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 1.50}],
  "slots": [{"name": "hand", "bone": "arm", "attachment": "fist"}],
  "skins": [
    {"name": "default", "attachments": {"hand": {"fist": {"width": 4, "height": 4}}}},
    {"name": "red", "attachments": {"hand": {"fist": {"path": "red", "width": 4, "height": 4}}}}
  ],
  "ik": [{"name": "aim", "bones": ["arm"], "target": "root"}]
}`.replaceAll("\n", "\r\n");
const arm = { kind: "bone", name: "arm" };
const fist = { kind: "attachment", skin: "default", slot: "hand", key: "fist" };

test("a copy is written as its original is, and keeps its image", () => {
	const bone = edit(RIG, { kind: "duplicate", part: arm, name: "leg" });
	expect(bone.text).toBe(RIG.replace("1.50}", '1.50}, {"name": "leg", "parent": "root", "x": 1.50}'));
	expect(bone.sideEffects).toEqual(['The constraints on "arm" do not move the copy: "aim".']);
	expect(edit(RIG, { kind: "duplicate", part: fist, name: "palm" }).text).toBe(
		RIG.replace("4}}", '4}, "palm": {"path": "fist", "width": 4, "height": 4}}'),
	);
});

test("the copy of a slot that clips is said to have no effect", () => {
	const intent = { kind: "duplicate", part: { kind: "slot", name: "clip" }, name: "twin" };
	expect(attempt(everything("4.3"), intent).sideEffects).toEqual(['The copy clips nothing while "clip" is clipping.']);
});

test("an attachment's key is renamed in every skin, which is told", () => {
	const { text, sideEffects } = edit(RIG, { kind: "rename", part: fist, name: "palm" });
	expect(text).toBe(RIG.replaceAll('"fist"', '"palm"').replace('{"width"', '{"path": "fist", "width"'));
	expect(sideEffects).toEqual(['The key "fist" is renamed in the other skins too: "red".']);
});

test.each([
	["rename", arm, "root", /already a bone named "root"/],
	["rename", { kind: "bone", name: "arn" }, "leg", /no bone "arn". Did you mean "arm"/],
	["rename", { kind: "skin", name: "default" }, "blue", /cannot be renamed/],
	["duplicate", arm, "arm", /already a bone named "arm"/],
	["duplicate", arm, "", /cannot be empty/],
	["duplicate", fist, "fist", /already an attachment named "fist" in slot "hand"/],
	["duplicate", { kind: "bone", name: "root" }, "top", /one root bone/],
	["duplicate", { kind: "skin", name: "red" }, "default", /always on/],
])("%s of %j to %j is refused", (kind, part, name, reason) => {
	expect(attempt(RIG, { kind, part, name }).refusal).toMatch(reason);
});

describe("an intent from a script", () => {
	const fitsSchema = new Ajv({ strict: false }).compile(schema);
	const move = { key: "/animations/a/bones/arm/rotate/0", time: 1 };

	test.each([
		[{ kind: "rename", part: arm, nmae: "leg" }, 'The intent has no field "nmae". Did you mean "name"?'],
		[{ kind: "rename", part: { kind: "bone", nmae: "arm" }, name: "leg" }, /no field "part.nmae"/],
		[{ kind: "rename", part: { ...arm, slot: "hand" }, name: "leg" }, /"part.slot". The fields are "kind" and "name"/],
		[{ kind: "insertBone", name: "new", parent: "root", chlid: "arm" }, /no field "chlid"/],
		[{ kind: "moveKeys", moves: [move, { ...move, tim: 2 }] }, /no field "moves.1.tim"/],
	])("is refused with a field that it lacks, as the schema refuses it: %j", (intent, reason) => {
		expect(applyIntents(RIG, [intent]).refusal).toMatch(reason);
		expect(fitsSchema(intent)).toBe(false);
	});

	test("sees what the one before it did, and fits the schema", () => {
		const intents = [
			{ kind: "rename", part: arm, name: "leg" },
			{ kind: "insertBone", name: "foot", parent: "leg" },
		];
		expect(JSON.parse(applyIntents(RIG, intents).text).bones[2]).toEqual({ name: "foot", parent: "leg" });
		expect(applyIntents(RIG, intents.toReversed())).toEqual({ refusal: 'Intent 1: There is no bone "leg".' });
		expect(intents.map((intent) => fitsSchema(intent))).toEqual([true, true]);
	});
});
