import { describe, expect, test } from "vitest";
import { smallRigWith } from "../../support/small-rig";
import { attempt, edit, everything, expectSamePoses, furthest, namedPose, play } from "./judge";

const text = everything("4.2");
const cloth = { skin: "default", slot: "cloth", key: "cloth" };
const clothIn = (json) => json.skins[0].attachments.cloth.cloth;
const remove = (part, from = text) => edit(from, { kind: "delete", part });

describe("vertices", () => {
	test("one on the outline joins the hull and its edges, and removing it gives the same mesh back", () => {
		const added = edit(text, { kind: "addVertex", mesh: { ...cloth, key: "inheriting" }, between: [1, 0] });
		expect(clothIn(added.json).hull).toBe(5);
		expect(edgesOf(clothIn(added.json))).toEqual(["0,1", "0,4", "1,2", "2,3", "3,4"]);
		const back = edit(added.text, { kind: "removeVertex", mesh: cloth, vertex: 1 }).json;
		const { uvs, vertices, hull } = clothIn(JSON.parse(text));
		expect(clothIn(back)).toMatchObject({ uvs, vertices, hull });
		expect(back.animations).toEqual(JSON.parse(text).animations);
	});

	test("a weighted key is not left with just a pair for each vertex, which `check` takes for a slip", () => {
		const sail = "/animations/wave/attachments/default/cloth/sail/deform";
		const from = smallRigWith({
			"/skins/0/attachments/cloth/sail/vertices": [1, 2, 2, 2].flatMap((count, at) =>
				count === 1 ? [1, 1, 0, 0, 1] : [2, 1, at, at % 2, 0.5, 2, at, at % 2, 0.5],
			),
			[sail]: [{ offset: 2, vertices: [1, 2, 3, 4, 5, 6] }],
		});
		const { json } = edit(from, { kind: "removeVertex", mesh: { ...cloth, key: "sail" }, vertex: 0 });
		expect(json.animations.wave.attachments.default.cloth.sail.deform).toEqual([{ vertices: [1, 2, 3, 4, 5, 6, 0] }]);
	});

	test("an inner one that a removal exposes moves into the hull", () => {
		const { json, sideEffects } = edit(text, { kind: "removeVertex", mesh: cloth, vertex: 1 });
		expect(clothIn(json)).toMatchObject({ hull: 4, uvs: [1, 1, 0.5, 0.5, 0, 0, 1, 0] });
		expect(edgesOf(clothIn(json))).toEqual(["0,1", "0,3", "1,2", "2,3"]);
		expect(sideEffects).toEqual(["The outline then runs through 1 inner vertex: 4."]);
	});
});

const edgesOf = ({ edges }) =>
	edges.flatMap((end, at) => (at % 2 ? [] : `${[end / 2, edges[at + 1] / 2].sort()}`)).sort();

describe("bones", () => {
	const copy = { name: "copy", bones: ["arm", "hand"], target: "goal", y: 9 };
	const aim = { name: "aim", order: 1, bones: ["arm"], target: "goal" };

	test.each([
		["a local constraint", true, { transform: [{ ...copy, local: true }] }],
		["a constraint that another follows", true, { transform: [copy], ik: [aim] }],
		["the last constraint, in world space", false, { transform: [copy] }],
	])("a bone that splits the chain of %s is told of only if that moves anything", (_, moves, constraints) => {
		const bones = [
			{ name: "root" },
			{ name: "goal", parent: "root", y: 40, rotation: 30 },
			{ name: "arm", parent: "root", x: 20 },
			{ name: "hand", parent: "arm", x: 20 },
		];
		const before = JSON.stringify({ skeleton: { spine: "4.2" }, bones, ...constraints });
		const after = edit(before, { kind: "insertBone", name: "wrist", parent: "arm", child: "hand" });
		const [was, now] = [before, after.text].map((it) => namedPose(play(it), [undefined, 0]).bones.get("hand"));
		expect(furthest(was, now) > 0.01).toBe(moves);
		expect(after.sideEffects).toEqual(moves ? [expect.stringMatching(/"copy".*"hand" differently/)] : []);
	});

	test("a bone that is hung from another parent keeps its setup pose, mirrored or not", () => {
		const bones = [
			{ name: "root" },
			{ name: "hand", parent: "root", x: 30, rotation: 100, scaleX: -1.5, shearX: 10 },
			{ name: "finger", parent: "hand", x: 9 },
			{ name: "hip", parent: "root", y: 50, rotation: -35, scaleY: -0.5, shearY: 15 },
		];
		const before = JSON.stringify({ skeleton: { spine: "4.2" }, bones });
		const after = edit(before, { kind: "moveBone", bone: "hand", parent: "hip" });
		expect(after.json.bones.map(({ name, parent }) => `${parent}/${name}`).slice(1)).toEqual([
			"root/hip",
			"hip/hand",
			"hand/finger",
		]);
		const [was, now] = [before, after.text].map((it) => namedPose(play(it), [undefined, 0]).bones);
		for (const [name, place] of was) expect(furthest(place, now.get(name)), name).toBeLessThan(0.001);
	});

	describe.each(["onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"])(
		"with %s",
		(inherit) => {
			const vertices = [1, 2, 5, 6, 1, 2, 1, 0, 9, 0.5, 3, 4, -2, 0.5, 1, 3, 7, 8, 1];
			const mesh = { type: "mesh", uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], hull: 3, vertices };
			const before = JSON.stringify({
				skeleton: { spine: "4.2" },
				bones: [
					{ name: "root", rotation: 20, scaleX: -2, scaleY: 0.7 },
					{ name: "head", parent: "root", y: 40, rotation: 35, scaleX: 1.5 },
					{ name: "hair", parent: "head", x: 30, rotation: 50, inherit },
					{ name: "tip", parent: "hair", x: 20, rotation: -15 },
				],
				slots: [{ name: "hair", bone: "head", attachment: "hair" }],
				skins: [{ name: "default", attachments: { hair: { hair: mesh } } }],
			});

			test.each(["hair", "tip"])("a mesh keeps its setup pose when its bone %s is deleted", (name) => {
				const after = remove({ kind: "bone", name }, before);
				expectSamePoses(play(before), play(after.text), { bones: ["hair", "tip"] });
			});

			test("the bones above and below such a bone can be hung from another, but not that one", () => {
				const withHip = edit(before, { kind: "insertBone", name: "hip", parent: "root" }).text;
				for (const bone of ["head", "tip"])
					expectSamePoses(play(withHip), play(edit(withHip, { kind: "moveBone", bone, parent: "hip" }).text));
				expectSamePoses(play(withHip), play(edit(withHip, { kind: "moveBone", bone: "hip", parent: "hair" }).text));
				expect(attempt(withHip, { kind: "moveBone", bone: "hair", parent: "hip" }).refusal).toMatch(/inherit normally/);
			});
		},
	);

	test("a new bone takes one line, and may have any name", () => {
		const { text: edited } = edit(text, { kind: "insertBone", name: '__proto__"', parent: "charm" });
		expect(edited).toContain(',\n\t{ "name": "__proto__\\"", "parent": "charm", "skin": true }');
	});
});

test("moving a slot out of a clipping range says so", () => {
	const { sideEffects } = edit(text, { kind: "moveSlot", slot: "cloth", before: "body" });
	expect(sideEffects).toContain('Clipping attachment "window" no longer clips "cloth".');
});

test("the first slot gets its list", () => {
	const bare = '{ "skeleton": { "spine": "4.2" }, "bones": [ { "name": "root" } ] }';
	expect(edit(bare, { kind: "insertSlot", name: "a", bone: "root", before: null }).json.slots).toEqual([
		{ name: "a", bone: "root" },
	]);
});

describe("a delete", () => {
	test("of a run of slots ends each clip on the last slot left, and takes a clip that has none", () => {
		const clip = (end) => ({ window: { type: "clipping", end, vertexCount: 3, vertices: [0, 0, 9, 0, 0, 9] } });
		const slots = ["wide", "kept", "narrow"].map((name) => ({ name, bone: "root" }));
		const rig = {
			skeleton: { spine: "4.2.00" },
			bones: [{ name: "root" }, { name: "arm", parent: "root" }],
			slots: [...slots, { name: "hand", bone: "arm" }, { name: "glove", bone: "arm" }],
			skins: [{ name: "default", attachments: { wide: clip("glove"), narrow: clip("glove") } }],
		};
		const { json } = remove({ kind: "bone", name: "arm" }, JSON.stringify(rig));
		expect(json.skins[0].attachments).toEqual({ wide: clip("narrow") });
	});

	test("lists what goes with it", () => {
		expect(remove({ kind: "bone", name: "lower" }).sideEffects).toMatchInlineSnapshot(`
			[
			  "Deletes 1 slot: "muzzle".",
			  "Deletes 1 IK constraint: "reach".",
			  "Deletes 1 attachment: "muzzle".",
			  "Moves weights to the nearest bone above that stays, in "cape".",
			  "Deletes 4 keys, in "constraints".",
			]
		`);
		expect(remove({ kind: "skin", name: "dressed" }).sideEffects).toMatchInlineSnapshot(`
			[
			  "Deletes 3 bones: "feather", "badge" and "charm".",
			  "Deletes 1 IK constraint: "hat-aim".",
			  "Deletes 1 transform constraint: "hat-follow".",
			  "Deletes 1 path constraint: "hat-ride".",
			  "Deletes 1 physics constraint: "hat-swing".",
			  "Deletes 3 attachments: "dressed / cape", "dressed / hat" and "festive / hat".",
			  "Slot "hat" shows nothing in the setup pose.",
			  "Deletes 2 keys, in "deform".",
			]
		`);
		expect(remove({ kind: "attachment", ...cloth }).sideEffects).toMatchInlineSnapshot(`
			[
			  "Deletes 2 attachments: "inheriting" and "independent".",
			  "Slot "cloth" shows nothing in the setup pose.",
			  "Deletes 8 keys, in "deform" and "links".",
			  "Leaves 2 attachment keys showing nothing, in "links".",
			  "Animation "links" ends at 0.5 s, not 1 s.",
			]
		`);
		expect(remove({ kind: "event", name: "chime" }).sideEffects).toMatchInlineSnapshot(`
			[
			  "Deletes 1 key, in "events".",
			  "Animation "events" ends at 0.5 s, not 1 s.",
			]
		`);
	});

	test("of something that nothing uses is one cut, with nothing to confirm", () => {
		expect(remove({ kind: "animation", name: "bones" })).toMatchObject({ edits: [{ text: "" }], sideEffects: [] });
	});

	test("of a weighted bone leaves the mesh in place, deformed or not", () => {
		const loose = remove({ kind: "ik", name: "reach" }).text;
		const [before, after] = [loose, remove({ kind: "bone", name: "lower" }, loose).text].map(play);
		for (const time of [0, 0.6, 1]) {
			const [was, now] = [before, after].map((rig) => namedPose(rig, ["deform", time]).slots.get("cape").vertices);
			expect(furthest(was, now)).toBeLessThan(0.001);
		}
	});

	test("may take the very part that is broken", () => {
		const broken = text.replace('"time": 0.3', '"time": "soon"');
		expect(attempt(broken, { kind: "delete", part: { kind: "animation", name: "bones" } }).edits).toHaveLength(1);
	});
});

test.each(["3.8", "4.0"])("deleting a skin's last attachment in %s leaves what every engine needs", (version) => {
	const before = smallRigWith(
		{
			"/skins/1/attachments/fx/ice": { width: 4, height: 4 },
			"/animations/wave/slots/fx/attachment": [{ name: "ice" }],
		},
		version,
	);
	const { json } = remove({ kind: "attachment", skin: "winter", slot: "fx", key: "ice" }, before);
	expect(json.animations.wave.slots.fx.attachment).toEqual([{ name: null }]);
	expect(json.skins[1].attachments).toEqual(version === "3.8" ? {} : undefined);
});

test.each([
	[{ kind: "delete", part: { kind: "bone", name: "root" } }, /needs its root/],
	[{ kind: "delete", part: { kind: "attachment", ...cloth, key: "silk" } }, /no attachment "silk"/],
	[{ kind: "insertBone", name: "body", parent: "root" }, /a bone "body" already/],
	[{ kind: "insertBone", name: "elbow", parent: "upper", child: "lower" }, /would break the rig. IK takes a parent/],
	[{ kind: "moveBone", bone: "upper", parent: "lower" }, /below it/],
	[{ kind: "moveBone", bone: "lower", before: "upper" }, /after its parent/],
	[{ kind: "moveSlot", slot: "cloth", before: "silk" }, /no slot "silk"/],
	[{ kind: "addVertex", mesh: cloth, between: [0, 2] }, /No edge or triangle joins vertices 0 and 2/],
	[
		{ kind: "addVertex", mesh: { ...cloth, slot: "body", key: "block" }, between: [0, 1] },
		/Region "block" is not a mesh/,
	],
	[{ kind: "removeVertex", mesh: cloth, vertex: 5 }, /from 0 to 4/],
])("%j is refused", (intent, reason) => {
	expect(attempt(text, intent).refusal).toMatch(reason);
});

test("weights that cannot be read stop an edit to the bones, and text that is not JSON stops all", () => {
	const intent = { kind: "insertBone", name: "new", parent: "root" };
	expect(attempt(text.replace('"vertices": [ 1, 3,', '"vertices": [ 2, 3,'), intent).refusal).toMatch(
		/^Fix the problem at line \d+ first/,
	);
	expect(attempt(text.slice(0, -9), intent).refusal).toMatch(/^Fix the problem/);
});
