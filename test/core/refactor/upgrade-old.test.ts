import { expect, test } from "vitest";
import { applyIntents, preview, RigAnalysis, sceneOf } from "../../../core";

const BONES = [
	{ name: "root" },
	{ name: "goal", parent: "root", x: 40, y: 30 },
	{ name: "a", parent: "root", x: 20, length: 20 },
	{ name: "b", parent: "a", x: 20, length: 20 },
];
const MESH = { type: "mesh", uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], vertices: [0, 0, 9, 0, 0, 9], hull: 3 };
const PATH = { type: "path", vertexCount: 6, lengths: [90, 180], vertices: [-9, 0, 0, 0, 30, 0, 60, 0, 90, 0, 99, 0] };
const SLOTS = [
	{ name: "attachments", bone: "a", attachment: "cape" },
	{ name: "track", bone: "root", attachment: "track" },
];
const SKINS = {
	default: { attachments: { cape: MESH }, track: { track: PATH } },
	red: { attachments: { cape: { type: "linkedmesh", parent: "cape", path: "red" } } },
	empty: {},
};
const FOLLOW = { name: "follow", bones: ["a", "b"], target: "track" };

const rig = (spine, parts = {}, indent = 0) =>
	JSON.stringify({ skeleton: { hash: "", spine }, bones: BONES, slots: SLOTS, skins: SKINS, ...parts }, null, indent);
const attempt = (text, to = "3.8") => applyIntents(text, [{ kind: "upgrade", to }]);
const moving = (move, parts = {}) => rig("3.7.94", { ...parts, animations: { move } });
const withBone = (name, change) => BONES.map((bone) => (bone.name === name ? { ...bone, ...change } : bone));

function upgraded(text, to?) {
	const result = attempt(text, to);
	expect(result.refusal).toBeUndefined();
	return { ...result, json: JSON.parse(result.text) };
}

test.each(["3.8", "4.3"])("skins become a list, and the rig checks clean as %s", (to) => {
	const { text, json, sideEffects } = upgraded(rig("3.6.53"), to);
	expect(json.skins.map(({ name }) => name)).toEqual(["default", "red", "empty"]);
	expect(json.skins[0].attachments).toEqual(SKINS.default);
	expect(new RigAnalysis(text).check().problems.filter(({ severity }) => severity !== "hint")).toEqual([]);
	expect([sideEffects, /\s/.test(text)]).toEqual([[], false]);
});

test("a curve's array becomes four members, and what played as linear goes", () => {
	const curves = [[0.25, 0.1, 0.75, 0.9], [0.25, 0, 1, 1], "stepped", "linear", 0.5, null, []];
	const rotate = curves.map((curve, time) => ({ time, curve, c3: 0.2 }));
	const { json } = upgraded(moving({ bones: { a: { rotate } } }));
	expect(json.animations.move.bones.a.rotate.map(({ time, ...rest }) => rest)).toEqual([
		{ curve: 0.25, c2: 0.1, c3: 0.75, c4: 0.9 },
		{ curve: 0.25 },
		{ curve: "stepped" },
		...Array(4).fill({}),
	]);
});

test("an axis that a scale key leaves out stays 0", () => {
	const { json } = upgraded(moving({ bones: { b: { scale: [{ curve: "linear" }, { time: 1, x: 2 }] } } }));
	expect(json.animations.move.bones.b.scale).toEqual([
		{ x: 0, y: 0 },
		{ time: 1, x: 2, y: 0 },
	]);
});

test('"paths" becomes "path", and what only later versions read is removed and told', () => {
	const paths = { follow: { position: [{ time: 1, position: 0.5 }] } };
	const ik = [{ name: "reach", order: 1, bones: ["b"], target: "goal", stretch: true, softness: 9 }];
	const parts = { bones: withBone("b", { skin: true }), ik, path: [FOLLOW], animations: { move: { paths, path: {} } } };
	const { json, sideEffects } = upgraded(rig("3.6.53", parts));
	expect(json.animations.move).toEqual({ path: paths });
	expect(sideEffects.map((sentence) => sentence.split('"')[1])).toEqual([
		"/ik/0/stretch",
		"/bones/3/skin",
		"/ik/0/softness",
		"/animations/move/path",
	]);
	expect(upgraded(rig("3.7.94", parts)).json.ik[0].stretch).toBe(true);
});

test("a linked mesh keeps its own deform keys, unless its source has some too", () => {
	const keys = { attachments: { cape: [{ time: 0, vertices: [1, 2] }] } };
	const alone = upgraded(moving({ deform: { red: keys } }));
	expect([alone.json.skins[1].attachments.attachments.cape.deform, alone.sideEffects]).toEqual([false, []]);
	expect(upgraded(moving({ deform: { default: keys, red: keys } })).sideEffects).toEqual([
		expect.stringContaining("plays only its source's deform keys"),
	]);
});

const REACH = { name: "reach", target: "goal" };
const FIXED = { path: [{ ...FOLLOW, positionMode: "fixed" }] };
const SPACED = { path: [{ ...FOLLOW, spacingMode: "fixed" }] };

test.each([
	["3.5.51", "3.8", {}, "unproven"],
	["3.6.53", "3.8", FIXED, "fixed position"],
	["3.6.53", "4.0", FIXED, undefined],
	["3.7.94", "3.8", FIXED, undefined],
	["3.7.94", "4.0", FIXED, "fixed position"],
	["3.6.53", "3.8", SPACED, undefined],
	["3.6.53", "3.8", { ...SPACED, bones: withBone("root", { scaleX: 2 }) }, "spaces its bones differently"],
	["3.6.53", "3.8", { transform: [{ ...REACH, bones: ["b"], local: true, shearMix: -1 }] }, "mix below 0"],
	[
		"3.7.94",
		"3.8",
		{ ik: [{ ...REACH, bones: ["b"] }], bones: withBone("b", { transform: "onlyTranslation" }) },
		"inherit",
	],
	["3.7.94", "3.8", { ik: [{ ...REACH, bones: ["a", "b"] }], bones: withBone("b", { x: 0 }) }, "starts where"],
])("from %s to %s, what may play differently is told (%#)", (from, to, parts, told) => {
	expect(upgraded(rig(from, parts), to).sideEffects).toEqual(told ? [expect.stringContaining(told)] : []);
});

test("a fault that would break a runtime is refused at its line in the old file", () => {
	const rotate = [{ time: 0, angle: 0, curve: [0.2, 0, 0.8, 1] }, { time: 1 }];
	const text = rig("3.7.94", { animations: { move: { bones: { a: { rotate }, nobody: { rotate } } } } }, 2);
	const line = text.split("\n").findIndex((it) => it.includes("nobody")) + 1;
	expect(attempt(text).refusal).toContain(`line ${line} first`);
});

test("a newer file under an old header, and any other edit, are refused", () => {
	expect(attempt(rig("3.7.94", { skins: [{ name: "default" }] })).refusal).toContain("Correct the version");
	const retime = { kind: "retime", animation: "move", scale: 2 };
	expect(applyIntents(moving({}), [retime]).refusal).toContain("Upgrade it first");
});

test("an old rig has a scene and art, and 3.5 says that it is unproven", () => {
	const analysis = new RigAnalysis(rig("3.5.51").replace('"red":', '"red":{},"red":'));
	const { scene } = sceneOf(analysis);
	expect(scene).toMatchObject({ version: "4.0", skinNames: ["default", "red", "empty"], leftOut: [] });
	expect(scene.versionNotice).toContain("unproven");
	expect(preview.artQuery(analysis).regions).toEqual(["cape", "red"]);
	expect(sceneOf(new RigAnalysis(rig("3.4.02"))).refusal).toContain("older than Spine 3.5");
});
