import { expect, test } from "vitest";
import { binary, RigAnalysis } from "../../../core";
import { readOfficially } from "../../runtime/official";
import { smallRigWith } from "../../support/small-rig";
import { decoded, encoded } from "./judge";

const CLOTH = "/skins/0/attachments/cloth";
const ROTATE = "/animations/wave/bones/pole/rotate";
const SWAY = { name: "sway", order: 1, bone: "tip", x: 1 };

test.each([
	["an unknown member", { "/bones/1/note": '"mine"' }, "/bones/1/note", 'no place for "note"'],
	["a number with too many digits", { "/bones/1/x": "16777217" }, "/bones/1/x", "16777217 becomes 16777216"],
	["one in an array", { [`${CLOTH}/flag/vertices/2`]: "100000.123" }, `${CLOTH}/flag/vertices/2`, "becomes 100000.125"],
	["another tool's hash", { "/skeleton/hash": '"build 7"' }, "/skeleton/hash", "digest"],
	["a version that is spelt oddly", { "/skeleton/spine": '"v4.2 final"' }, "/skeleton/spine", "written as 4.2"],
	["a hull that does not fit", { [`${CLOTH}/flag/hull`]: "3" }, `${CLOTH}/flag/hull`, "The hull becomes 4"],
	["a curve on the last key", { [ROTATE]: [{ curve: "stepped" }] }, `${ROTATE}/0/curve`, 'no place for "curve"'],
	["a volume without a sound", { "/events/clap/volume": "0.5" }, "/events/clap/volume", 'no place for "volume"'],
	["a colour of the default skin", { "/skins/0/color": '"112233ff"' }, "/skins/0/color", 'no place for "color"'],
	["physics at 300 steps a second", { "/physics": [{ ...SWAY, fps: 300 }] }, "/physics/0/fps", "300 becomes 255"],
	["an int of 33 bits", { "/events/clap/int": "4294967296" }, "/events/clap/int", "becomes 2147483647"],
	["an emoji", { "/events/clap/string": '"😀"' }, "/events/clap/string", "spine-csharp and spine-cpp will misread"],
])("%s is listed", (_, changes, pointer, message) => {
	const { bytes, losses } = encoded(smallRigWith(changes));
	expect(losses).toEqual([{ pointer, message: expect.stringContaining(message) }]);
	expect(readOfficially("4.2", bytes, null).bones).toHaveLength(5);
});

test("a name outside ASCII is listed only when 3.8 JSON becomes a binary", () => {
	const lossesOf = (version, origin) =>
		binary.encode(new RigAnalysis(smallRigWith({ "/animations/走": {} }, version), origin)).losses;
	expect(lossesOf("3.8")).toEqual([{ pointer: "/animations/走", message: expect.stringContaining("garbles") }]);
	expect(lossesOf("3.8", { isBinary: true })).toEqual([]);
	expect(lossesOf("4.0")).toEqual([]);
	const { bytes } = encoded(smallRigWith({ "/animations/走": {} }, "4.0"));
	expect(readOfficially("4.0", bytes, null).findAnimation("走")).not.toBeNull();
});

test("losses of one kind are told once", () => {
	const { losses } = encoded(smallRigWith({ "/bones/1/id": "1", "/bones/2/id": "2", "/slots/0/id": "3" }));
	expect(losses).toEqual([{ pointer: "/bones/1/id", message: expect.stringContaining("for 2 more places.") }]);
});

test.each([
	["digits too small to see", { "/bones/1/x": "0.123456789012" }],
	["a timeline with no keys", { [ROTATE]: [] }],
	["a null", { "/slots/0/dark": "null" }],
])("%s is no loss", (_, changes) => {
	const { bytes, losses } = encoded(smallRigWith(changes));
	expect(losses).toEqual([]);
	expect(readOfficially("4.2", bytes, null).findAnimation("wave").timelines).toEqual([]);
});

test("one member for the editor brings in the rest", () => {
	const back = JSON.parse(decoded(encoded(smallRigWith({ "/bones/1/color": '"ff0000ff"' })).bytes));
	expect(back.bones[1].color).toBe("ff0000ff");
	expect(back.skeleton).toMatchObject({ images: "", audio: "" });
});

test.each([
	["an error", smallRigWith({ "/slots/0/bone": '"nope"' }), /^Fix the problem at line \d+ first\. .*"nope"/],
	["a syntax error", smallRigWith({}).slice(0, -9), /^Fix the problem at line/],
	["no JSON", "", /^Fix the problem at line/],
	["an old version", '{ "skeleton": { "spine": "3.6.53" } }', /from Spine 3\.6.*Upgrade it first/],
	[
		"a new version",
		'{ "skeleton": { "spine": "5.0.1" } }',
		/from Spine 5\.0; Rigscope writes binaries of 3\.8 to 4\.3/,
	],
	["an edge that is no index", smallRigWith({ [`${CLOTH}/flag/edges`]: [0, -2] }), /cannot hold \/skins\/0.*index -2/],
	["an edge that is null", smallRigWith({ [`${CLOTH}/flag/edges`]: [0, null] }), /item 1 of "edges" is not a number/],
])("a rig with %s is refused", (_, text, refusal) => {
	expect(binary.encode(new RigAnalysis(text))).toEqual({ refusal: expect.stringMatching(refusal) });
});
