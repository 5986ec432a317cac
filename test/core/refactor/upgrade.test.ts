import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { buildScene } from "../../../core/preview/scene";
import { applyEdits } from "../../../core/text/apply-edits";
import { officialRig, poseDistance } from "../../runtime/official";
import { attempt, edit, everything, play, shotsOf } from "./judge";

const upgraded = (text: string, to: string) => edit(text, { kind: "upgrade", to });

const BONES = [
	{ name: "root" },
	{ name: "goal", parent: "root", x: 40, y: 30, rotation: 20, shearY: 30 },
	...["a", "b", "c"].map((name, index, all) => ({ name, parent: all[index - 1] ?? "root", x: 20, length: 20 })),
];
const rig = (spine: string, parts = {}) => JSON.stringify({ skeleton: { hash: "", spine }, bones: BONES, ...parts });
const keyed = (rotate) => rig("3.8.99", { animations: { turn: { bones: { a: { rotate } } } } });

function distance(before: string, after: string) {
	const [was, now] = [play(before), play(after)];
	return Math.max(...shotsOf(was).map((shot) => poseDistance(was.pose(...shot), now.pose(...shot))));
}

describe("from 3.8", () => {
	const keysOf = (rotate) => upgraded(keyed(rotate), "4.0").json.animations.turn.bones.a.rotate;

	test.each([
		[{ angle: 8, curve: 0.25, c2: 0.5, c3: 0.75 }],
		[{ curve: 0.25, c2: 0.5, c3: 0.75, angle: 8 }],
		[{ curve: 0.25, c2: 0.5, angle: 8, c3: 0.75 }],
		[{ c3: 0.75, angle: 8, curve: 0.25, c2: 0.5 }],
	])("a curve takes its handles from anywhere in %j, and leaves the other members", (key) => {
		expect(keysOf([key, { time: 1 }])[0]).toEqual({ value: 8, curve: [0.25, 4, 0.75, 0] });
	});

	test("rotations keep going the short way, and start afresh after a step", () => {
		const angles = [{}, { angle: 350 }, { angle: 200 }, { angle: 20, curve: "stepped" }, { angle: 300 }];
		const keys = keysOf(angles.map((key, time) => ({ time, ...key })));
		expect(keys.map(({ value }) => value)).toEqual([undefined, -10, -160, -340, 300]);
	});

	test("a curve is written in seconds and values, and one on the last key goes", () => {
		const keys = keysOf([
			{ time: 1, angle: 10, curve: 0, c3: 0.5 },
			{ time: 3, angle: 350, curve: 0.25, c2: 0.5 },
		]);
		expect(keys).toEqual([
			{ time: 1, value: 10, curve: [1, 10, 2, -10] },
			{ time: 3, value: -10 },
		]);
	});

	test("the preview ignores a newer field as 3.8 does, and convert asks for it to be mended", () => {
		const text = keyed([{ value: 30 }]);
		const { scene } = buildScene(new RigDocument(text), { skins: [], animations: ["turn"] });
		expect([scene.version, JSON.parse(scene.animations[0].json)]).toEqual(["4.0", { bones: { a: { rotate: [{}] } } }]);
		expect(attempt(text, { kind: "upgrade", to: "4.0" }).refusal).toMatch(
			/line 1 first\. "value" belongs to Spine 4\.0/,
		);
	});

	test("the preview leaves out what would break", () => {
		const { scene } = buildScene(new RigDocument(keyed([{ curve: "linear" }, { time: 1 }])), {
			skins: [],
			animations: ["turn"],
		});
		expect(scene.leftOut.map(({ pointer }) => pointer)).toEqual(["/animations/turn/bones/a/rotate"]);
	});
});

describe("to 4.3", () => {
	const follow = { name: "follow", bones: ["a"], target: "goal", mixRotate: 0, mixX: 0, mixScaleX: 0 };

	test("constraints stand in the order that they ran, with changed defaults written out", () => {
		const { json, sideEffects } = upgraded(
			rig("4.2.43", {
				ik: [{ name: "aim", order: 2, bones: ["b"], target: "goal", uniform: true }],
				transform: [{ ...follow, order: 1, local: true, relative: true }],
				physics: [{ name: "sway", bone: "c", rotate: 1 }],
				events: { bang: { audio: "bang.ogg" } },
				animations: {
					calm: {
						physics: { sway: { mix: [{}] } },
						transform: { follow: [{ mixScaleX: 0.5 }] },
						events: [{ name: "bang" }],
					},
				},
			}),
			"4.3",
		);
		expect(json.constraints).toMatchObject([
			{ type: "physics", inertia: 1, damping: 1 },
			{ type: "transform", source: "goal", localSource: true, localTarget: true, additive: true },
			{ type: "ik", scaleY: "uniform" },
		]);
		expect(json.events.bang.volume).toBe(1);
		expect(json.animations.calm).toEqual({
			physics: { sway: { mix: [{ value: 0 }] } },
			transform: { follow: [{ mixScaleX: 0.5, mixScaleY: 0.5 }] },
			events: [{ name: "bang", balance: 0 }],
		});
		expect(sideEffects).toEqual([expect.stringMatching(/^4\.3 simulates physics differently.*"sway"/)]);
	});

	test("a shear mix below 0 still does nothing", () => {
		const text = rig("4.2", { transform: [{ ...follow, mixShearY: -1 }], animations: { rest: {} } });
		expect(distance(text, upgraded(text, "4.3").text)).toBeLessThan(0.001);
	});

	test("a keyed shear mix plays as it did, and is listed", () => {
		const shears = (name) => ({
			transform: [{ name: "follow", bones: ["a"], target: "goal" }],
			animations: { lean: { transform: { follow: [{ [name]: 0.2 }, { time: 1 }] } } },
		});
		const text = rig("4.2", shears("mixShearY"));
		const held = upgraded(text, "4.3");
		expect(distance(text, held.text)).toBeLessThan(0.001);
		expect(held.sideEffects).toEqual([expect.stringMatching(/"lean" keys the shear mix of "follow" as 0.2, 1/)]);

		const old = rig("3.8", shears("shearMix"));
		expect(upgraded(old, "4.3").json.animations.lean.transform.follow).toEqual([{ mixShearY: 0.2 }, { time: 1 }]);
		expect([upgraded(old, "4.2"), upgraded(old, "4.3")].map(({ sideEffects }) => sideEffects.length)).toEqual([1, 0]);
	});

	const chain = (bones = BONES) =>
		rig("4.2", {
			bones,
			slots: [{ name: "rail", bone: "root", attachment: "rail" }],
			path: [{ name: "ride", bones: ["a", "b", "c"], target: "rail", position: 0.8 }],
			skins: [
				{
					name: "default",
					attachments: {
						rail: {
							rail: {
								type: "path",
								lengths: [300, 600],
								vertexCount: 6,
								vertices: [-100, 0, 0, 0, 100, 0, 200, 0, 300, 0, 400, 0],
							},
						},
					},
				},
			],
			animations: { pull: { path: { ride: { spacing: [{ curve: [0.3, 0, 0.6, -50] }, { time: 1, value: -50 }] } } } },
		});

	test("bones that step backwards along a path go on doing so", () => {
		const { text, json, sideEffects } = upgraded(chain(), "4.3");
		expect(distance(chain(), text)).toBeLessThan(0.001);
		expect(sideEffects).toEqual([expect.stringMatching(/"ride" steps backwards.*now "fixed"/)]);

		const merelyRenamed = {
			...json,
			constraints: [{ ...json.constraints[0], spacingMode: "length", spacing: 0 }],
			animations: JSON.parse(chain()).animations,
		};
		expect(distance(chain(), JSON.stringify(merelyRenamed))).toBeGreaterThan(40);
	});

	test("when such bones differ in length, that is listed", () => {
		const uneven = BONES.map((bone) => (bone.name === "b" ? { ...bone, length: 25 } : bone));
		expect(upgraded(chain(uneven), "4.3").sideEffects).toEqual([expect.stringMatching(/will bunch up/)]);
	});
});

const withBone = (name, fields) => BONES.map((bone) => (bone.name === name ? { ...bone, ...fields } : bone));
const bend = { name: "bend", bones: ["a", "b"], target: "goal" };
const copy = { name: "copy", bones: ["b"], target: "goal" };

test.each([
	["4.1", "4.2", /"bend" does nothing/, { bones: withBone("b", { transform: "noScale" }), ik: [bend] }],
	[
		"4.1",
		"4.2",
		/short way/,
		{ bones: withBone("b", { rotation: -170 }), transform: [{ ...copy, local: true, mixRotate: 0.5 }] },
	],
	[
		"4.1",
		"4.2",
		/short way/,
		{
			bones: withBone("b", { rotation: -170 }),
			transform: [{ ...copy, local: true }],
			// The mix is full at both keys, and only its curve dips.
			animations: {
				dip: {
					transform: { copy: [{ curve: [0.3, 0, 0.7, 0, ...Array(5).fill([0.3, 1, 0.7, 1]).flat()] }, { time: 1 }] },
				},
			},
		},
	],
	["4.2", "4.3", /took the shear off/, { bones: withBone("a", { shearY: 20 }), ik: [bend] }],
	[
		"4.2",
		"4.3",
		/divided the local scale/,
		{ bones: withBone("b", { scaleX: 2 }), transform: [{ ...copy, local: true }] },
	],
	[
		"4.2",
		"4.3",
		/no longer mirrors/,
		{ bones: withBone("goal", { scaleY: -1 }), transform: [{ ...copy, shearY: 20 }] },
	],
	[
		"4.2",
		"4.3",
		/another shear/,
		{ bones: withBone("goal", { rotation: 120 }), transform: [{ ...copy, relative: true, mixShearY: 0.3 }] },
	],
	["4.2", "4.3", /two constraints move in turn/, { transform: [copy], ik: [{ ...bend, bones: ["a"], order: 1 }] }],
])("what %s and %s solve differently is listed: %s", (from, to, caveat, parts) => {
	const text = rig(from, { animations: { rest: {} }, ...parts });
	const result = upgraded(text, to);
	expect(distance(text, result.text)).toBeGreaterThan(0.05);
	expect(result.sideEffects.join("\n")).toMatch(caveat);
});

test("a bone that 4.3 makes NaN under a scale of 0 is listed", () => {
	const scale = [0, 1].map((time) => ({ time, x: 0, y: 0 }));
	const animations = { shut: { bones: { a: { scale } } } };
	const text = rig("4.2", { bones: withBone("c", { inherit: "noScale" }), animations });
	const result = upgraded(text, "4.3");
	expect(distance(text, text)).toBe(0);
	expect(distance(text, result.text)).toBeNaN();
	expect(result.sideEffects.join("\n")).toMatch(/may be NaN then. Look over "c"/);
});

const OFF = { mixRotate: 0, mixX: 0, mixScaleX: 0, mixShearY: 0 };
const keying = (keys) => ({ animations: { go: { transform: { copy: keys } } } });
const flat = (value) => [0.3, value, 0.7, value];
const tallGoal = withBone("goal", { scaleY: 2 });
const follow = { ...copy, mixScaleX: 0, mixShearY: 0 };
const aimLater = { ik: [{ ...bend, bones: ["a"], order: 1 }] };

describe.each([
	[
		"a local shear before a two-bone IK",
		"4.2",
		"4.3",
		/the shear off/,
		{
			bones: withBone("goal", { shearY: 20 }),
			transform: [{ ...copy, ...OFF, bones: ["a"], local: true, mixShearY: 1 }],
			ik: [{ ...bend, order: 1 }],
		},
	],
	[
		"the y scale alone",
		"4.0",
		"4.1",
		/its only mix/,
		{ bones: tallGoal, transform: [{ ...copy, ...OFF, mixScaleY: 1 }] },
	],
	[
		"the y scale alone, between two keys",
		"4.0",
		"4.1",
		/its only mix/,
		{
			bones: tallGoal,
			transform: [copy],
			...keying([
				{ ...OFF, curve: [0, 0, 0, 0, 1, 0].flatMap(flat) },
				{ ...OFF, time: 1 },
			]),
		},
	],
	[
		"the y scale beside a shear mix that is held at 0",
		"4.0",
		"4.1",
		/its only mix/,
		{ bones: tallGoal, transform: [copy], ...keying([OFF, { ...OFF, time: 1, mixScaleY: 1, mixShearY: 1 }]) },
	],
	[
		"a local copy that skips a bone",
		"4.2",
		"4.3",
		/bone "c" before/,
		{ transform: [{ ...follow, local: true, bones: ["a", "c"] }] },
	],
	[
		"a local copy that lists a child first",
		"4.2",
		"4.3",
		/bone "b" before/,
		{ transform: [{ ...follow, local: true, bones: ["b", "a"] }] },
	],
	[
		"a local scale on a stretched bone",
		"4.2",
		"4.3",
		/the local scale that it copies/,
		{ ik: [{ ...bend, bones: ["a"], stretch: true }], transform: [{ ...copy, local: true, bones: ["a"], order: 1 }] },
	],
	[
		"a second move of a bone that was placed too soon",
		"4.2",
		"4.3",
		/move in turn.*"c"/,
		{ transform: [{ ...follow, bones: ["a", "c"] }], ik: [{ ...bend, bones: ["b"], order: 1 }] },
	],
	[
		"a second move of a bone whose keys change what it inherits",
		"4.2",
		"4.3",
		/move in turn.*"b"/,
		{
			bones: withBone("b", { rotation: 50 }),
			transform: [follow],
			...aimLater,
			animations: { go: { bones: { b: { inherit: [{ inherit: "noScale" }] } } } },
		},
	],
	[
		"a second move of a bone that copies a scale",
		"4.1",
		"4.2",
		/move in turn.*"b"/,
		{
			bones: tallGoal.map((bone) => (bone.name === "b" ? { ...bone, rotation: 110 } : bone)),
			transform: [
				{ ...copy, bones: ["a", "b"], relative: true, mixShearY: 0 },
				{ ...follow, name: "later", bones: ["a"], order: 1 },
			],
		},
	],
])("%s, which %s and %s solve differently,", (_, older, newer, caveat, parts) => {
	const text = rig(older, { animations: { rest: {} }, ...parts });

	test("is listed in an upgrade", () => {
		const result = upgraded(text, newer);
		expect(distance(text, result.text)).toBeGreaterThan(0.05);
		expect(result.sideEffects.join("\n")).toMatch(caveat);
	});

	test("is listed on the way back", () => {
		const { sideEffects } = edit(upgraded(text, newer).text, { kind: "downgrade", to: older });
		expect(sideEffects.join("\n")).toMatch(caveat);
	});
});

test("a local copy to a chain in order, and mixes that are keyed on together, have no caveat", () => {
	const transform = [{ ...copy, ...OFF, local: true, relative: true, bones: ["a", "b", "c"] }];
	const text = rig("4.0", { transform, ...keying([{ mixShearY: 0 }, { ...OFF, time: 1 }]) });
	const result = upgraded(text, "4.3");
	expect(distance(text, result.text)).toBeLessThan(0.001);
	expect(result.sideEffects).toEqual([]);
});

test("the layout stays: line ends, indentation, and no white space in a minified file", () => {
	const json = JSON.parse(everything("3.8"));
	const spaced = upgraded(JSON.stringify(json, null, 2).replaceAll("\n", "\r\n"), "4.3");
	expect(spaced.text).not.toMatch(/[^\r]\n|\t/);
	const minified = upgraded(JSON.stringify(json), "4.3");
	expect(minified.text).toBe(JSON.stringify(spaced.json));
});

test("a rig with no header gains one", () => {
	const { text, json } = upgraded(JSON.stringify({ bones: withBone("a", { transform: "noScale" }) }), "4.2");
	expect(json.skeleton).toEqual({ hash: "", spine: "4.2.00" });
	expect(officialRig("4.2", text, null).data.findBone("a").inherit).toBe(3);
});

test("the same version needs no edit, and a downgrade is refused", () => {
	expect(attempt(rig("4.2.43"), { kind: "upgrade", to: "4.2" }).edits).toEqual([]);
	expect(attempt(rig("4.2.43"), { kind: "upgrade", to: "4.1" }).refusal).toMatch(/does not downgrade/);
	expect(attempt(rig("3.4.02"), { kind: "upgrade", to: "4.1" }).refusal).toMatch(/older/);
});

test("a member of the user's own stays, though 4.3 has a constraint of its name", () => {
	const text = rig("4.2.00", { slider: [{ min: 1 }] });
	const { edits } = attempt(text, { kind: "upgrade", to: "4.3" });
	expect(JSON.parse(applyEdits(text, edits)).slider).toEqual([{ min: 1 }]);
});

test("a constraint that is written on one line stays on one", () => {
	const constraint = '{ "name": "copy", "bones": [ "a" ], "target": "goal" }';
	const text = `{\n\t"skeleton": { "hash": "", "spine": "4.2.00" },\n\t"bones": ${JSON.stringify(BONES)},\n\t"transform": [\n\t\t${constraint}\n\t]\n}`;
	expect(upgraded(text, "4.3").text.split("\n")).toHaveLength(text.split("\n").length);
});
