import { describe, expect, test } from "vitest";
import { sidesOf } from "../../../../core/refactor/animation/mirror/sides";
import { edit, furthest, namedPose, play } from "../judge";
import { chooser } from "../trials";
import { RUNS, SHARES, tryMirrorTwice } from "./trials";

const DEGREE = Math.PI / 180;
const turned = (angle, [x, y]) => [
	x * Math.cos(angle * DEGREE) - y * Math.sin(angle * DEGREE),
	x * Math.sin(angle * DEGREE) + y * Math.cos(angle * DEGREE),
];

/**
 * A figure whose joints and vertices are symmetric in the world, while each bone's own axes point where a seed says, and
 * may be flipped. Its right meshes are numbered backwards.
 */
function symmetricRig(choose, version) {
	const frames = { root: { at: [0, 0], angle: 0, hand: 1 } };
	const bones = [{ name: "root" }];
	const local = (name, [x, y]) => {
		const { at, angle, hand } = frames[name];
		const [u, v] = turned(-angle, [x - at[0], y - at[1]]);
		return [u, v * hand];
	};
	const bone = (name, parent, at, angle, more = {}) => {
		const [hand, outer] = [more.length ? 1 : choose([1, 1, -1]), frames[parent]];
		const [x, y] = local(parent, at);
		const isFree = more.inherit === "onlyTranslation";
		const own = isFree
			? { rotation: angle, scaleY: hand }
			: { rotation: (angle - outer.angle) * outer.hand, scaleY: hand * outer.hand };
		frames[name] = { at, angle, hand };
		bones.push({ name, parent, x, y, ...own, ...more });
	};
	const square = () => choose([0, 90, 180, 270]);
	const any = () => choose([0, 17, 90, 133, 180, 251]);
	const slots = [{ name: "cape", bone: "hip", attachment: "cape" }];
	const attachments = {};
	const ik = [];
	const mesh = (slot, points, verticesOf) => {
		const uvs = [0, 0, 1, 0, 1, 1, 0, 1];
		attachments[slot] = {
			[slot]: { type: "mesh", uvs, triangles: [0, 1, 2, 2, 3, 0], vertices: points.flatMap(verticesOf), hull: 4 },
		};
	};
	const chain = (name, parent, [x, y], angle, bendPositive) => {
		const along = (far) => turned(angle, [far, 0]).map((it, axis) => it + [x, y][axis]);
		bone(`thigh${name}`, parent, [x, y], angle, { length: 40 });
		bone(`shin${name}`, `thigh${name}`, along(40), angle, { length: 40 });
		bone(`goal${name}`, "root", along(55), any());
		const bones = [`thigh${name}`, `shin${name}`];
		ik.push({ name: `leg${name}`, order: ik.length, bones, target: `goal${name}`, bendPositive });
	};
	bone("hip", "root", [0, 100], any());
	mesh(
		"cape",
		[
			[-30, 60],
			[30, 60],
			[20, 120],
			[-20, 120],
		],
		(point) => local("hip", point),
	);
	chain("", "hip", [0, 110], 90, true);
	for (const [side, sign] of [
		["_L", -1],
		["_R", 1],
	]) {
		const at = (x, y) => [x * sign, y];
		const facing = (angle) => (sign > 0 ? angle : 180 - angle);
		bone(`arm${side}`, "hip", at(20, 150), any());
		bone(`hand${side}`, `arm${side}`, at(60, 140), facing(25) + square());
		bone(`finger${side}`, `hand${side}`, at(75, 150), any());
		bone(`lamp${side}`, `arm${side}`, at(50, 120), any(), { inherit: "onlyTranslation" });
		bone(`flame${side}`, `lamp${side}`, at(55, 100), any());
		chain(side, "hip", at(15, 95), facing(-70), choose([true, false]));
		const points = [at(20, 140), at(70, 130), at(72, 155), at(25, 165)];
		const pull = (name, point, weight) => [bones.findIndex((it) => it.name === name), ...local(name, point), weight];
		mesh(`sleeve${side}`, sign > 0 ? points.toReversed() : points, (point) => {
			const pulls = [pull(`arm${side}`, point, 0.7), pull(`hand${side}`, point, 0.3)];
			return [2, ...(sign > 0 ? pulls.reverse() : pulls).flat()];
		});
		slots.push({ name: `sleeve${side}`, bone: `arm${side}`, attachment: `sleeve${side}` });
	}

	const number = (size) => (choose([...Array(41).keys()]) / 20 - 1) * size;
	const keys = (fields, size, middle = 0) => {
		const valued = (time) => ({ time, ...Object.fromEntries(fields.map((field) => [field, middle + number(size)])) });
		const curve = fields.flatMap(() => [choose([0.5, 0.6]), middle + number(size), 0.8, middle + number(size)]);
		return [
			{ ...valued(choose([0, 0.1])), curve: choose([undefined, "stepped"]) },
			{ ...valued(0.4), curve },
			valued(1),
		];
	};
	const pair = (name, size, middle) =>
		choose([
			{ [name]: keys(["x", "y"], size, middle) },
			{ [`${name}x`]: keys(["value"], size, middle) },
			{ [`${name}x`]: keys(["value"], size, middle), [`${name}y`]: keys(["value"], size, middle) },
		]);
	const timelinesOf = ({ name }) => ({
		...(!/^(thigh|shin)/.test(name) && { rotate: keys(["value"], 30), ...pair("translate", 8) }),
		...(/^hand/.test(name) && { ...pair("scale", 0.3, 1), ...pair("shear", 15) }),
	});
	const deform = (length) => ({
		deform: [{}, { time: 1, offset: 1, vertices: Array.from({ length }, () => number(5)) }],
	});
	const move = {
		bones: Object.fromEntries(
			bones.filter((it) => it.name !== "finger_R" && !it.length).map((it) => [it.name, timelinesOf(it)]),
		),
		ik: {
			leg_L: [
				{ time: 0.2, bendPositive: false },
				{ time: 0.6, mix: 0.5 },
			],
		},
		attachments: { default: { cape: { cape: deform(6) }, sleeve_L: { sleeve_L: deform(14) } } },
	};
	const constraints =
		version === "4.3" ? { constraints: ik.map(({ order, ...it }) => ({ type: "ik", ...it })) } : { ik };
	const skins = [{ name: "default", attachments }];
	return JSON.stringify({
		skeleton: { hash: "", spine: `${version}.00` },
		bones,
		slots,
		...constraints,
		skins,
		animations: { move },
	});
}

const otherSide = (name) => name.replace(/_[LR]$/, (side) => (side === "_L" ? "_R" : "_L"));

test.each([...Array(6 * RUNS).keys()])("symmetric rig %i moves as its own mirror image", (seed) => {
	const chooseFrom = Array.from({ length: 8 }, (_, part) => chooser(seed * 8 + part));
	let turn = 0;
	const text = symmetricRig((items) => chooseFrom[turn++ % 8](items), seed % 2 ? "4.3" : "4.2");
	const mirrored = edit(text, { kind: "mirrorAnimation", animation: "move" });
	expect(mirrored.sideEffects).toEqual([]);
	const [before, after] = [play(text), play(mirrored.text)];
	for (const time of SHARES) {
		const [was, now] = [namedPose(before, ["move", time]), namedPose(after, ["move", time])];
		for (const [name, [, , , , x, y]] of was.bones) {
			expect(furthest([-x, y], now.bones.get(otherSide(name)).slice(4)), `${name} at ${time}`).toBeLessThan(0.05);
		}
		for (const { name, vertices } of was.slots.values()) {
			const order = name === "cape" ? [1, 0, 3, 2] : [3, 2, 1, 0];
			const image = order.flatMap((vertex) => [-vertices[vertex * 2], vertices[vertex * 2 + 1]]);
			expect(furthest(image, now.slots.get(otherSide(name)).vertices), `${name} at ${time}`).toBeLessThan(0.05);
		}
	}
	tryMirrorTwice(text, "move");
});

test.each([
	["left-arm", "right-arm"],
	["LeftArm", "RightArm"],
	["armLeft2", "armRight2"],
	["LEFT_ARM", "RIGHT_ARM"],
	["leftarm", "rightarm"],
	["arm_l", "arm_r"],
	["arm.L.001", "arm.R.001"],
	["L arm", "R arm"],
	["LArm", "RArm"],
	["armL", "armR"],
	["l_leg_l", "r_leg_r"],
	["left-turn-l", "left-turn-r"],
	["左腕", "右腕"],
	["front-leg", "rear-leg"],
	["Sword", "shield 2"],
])("%s and %s are a pair", (one, other) => {
	const { partner } = sidesOf([
		["front", "rear"],
		["Sword", "shield 2"],
	]);
	const exists = (name) => name === one || name === other;
	expect([partner(one, exists), partner(other, exists)]).toEqual([other, one]);
});

test("a letter inside a word is no side", () => {
	expect(sidesOf([]).partner("lock", (name) => name === "rock")).toBe("lock");
});

describe("slots, events and what has no counterpart", () => {
	const image = { width: 8, height: 8 };
	const wedge = {
		type: "mesh",
		uvs: [0, 0, 1, 0, 0, 1],
		triangles: [0, 1, 2],
		vertices: [0, 0, 40, 0, 0, 40],
		hull: 3,
	};
	const rigWith = (wave) =>
		JSON.stringify({
			skeleton: { hash: "", spine: "4.2.00" },
			bones: ["root", "hand-l", "hand-r", "tail-left"].map((name, at) => ({ name, parent: at ? "root" : undefined })),
			slots: [
				{ name: "hand-l", bone: "hand-l", attachment: "open-l" },
				{ name: "body", bone: "root", attachment: "body" },
				{ name: "hand-r", bone: "hand-r", attachment: "open-r" },
			],
			skins: [
				{
					name: "default",
					attachments: {
						"hand-l": { "open-l": image, fist: image, sword: image },
						body: { body: wedge },
						"hand-r": { "open-r": image, fist: image },
					},
				},
			],
			events: { "step-left": {}, "step-right": {} },
			animations: { wave },
		});
	const mirror = (wave, more = {}) => {
		const { json, sideEffects } = edit(rigWith(wave), { kind: "mirrorAnimation", animation: "wave", ...more });
		return { wave: json.animations.wave, sideEffects };
	};

	test("go to the other side", () => {
		const wave = {
			slots: { "hand-l": { attachment: [{ name: "fist" }, { time: 1, name: "open-l" }], alpha: [{ value: 0.5 }] } },
			events: [{ name: "step-left" }],
		};
		expect(mirror(wave)).toEqual({
			wave: {
				slots: { "hand-r": { attachment: [{ name: "fist" }, { time: 1, name: "open-r" }], alpha: [{ value: 0.5 }] } },
				events: [{ name: "step-right" }],
			},
			sideEffects: [],
		});
	});

	test("each slot is drawn where its counterpart was", () => {
		const text = rigWith({ drawOrder: [{ time: 1, offsets: [{ slot: "hand-l", offset: 1 }] }] });
		const after = play(edit(text, { kind: "mirrorAnimation", animation: "wave" }).text);
		const orderAt = (time) => after.pose("wave", time).slots.map(({ name }) => name);
		expect([orderAt(0), orderAt(1)]).toEqual([
			["hand-r", "body", "hand-l"],
			["body", "hand-r", "hand-l"],
		]);
	});

	test("choosing one side's timeline chooses the other's too", () => {
		const bones = {
			"hand-l": { rotate: [{ value: 5 }], scalex: [{ value: 2 }] },
			"hand-r": { rotate: [{ value: 9 }] },
		};
		expect(mirror({ bones }, { timelines: ["/bones/hand-l/rotate"] }).wave.bones).toEqual({
			"hand-l": { rotate: [{ value: -9 }], scalex: [{ value: 2 }] },
			"hand-r": { rotate: [{ value: -5 }] },
		});
	});

	const attachments = { default: { body: { body: { deform: [{ vertices: [3, 1, 3, 1, 3, 1] }] } } } };

	test("what cannot go stays, and is listed", () => {
		const slots = { "hand-l": { attachment: [{ name: "sword" }] }, "hand-r": { attachment: [{ name: "fist" }] } };
		expect(mirror({ slots, bones: { "tail-left": { rotate: [{ value: 5 }] } }, attachments })).toEqual({
			wave: { slots, bones: { "tail-left": { rotate: [{ value: -5 }] } }, attachments },
			sideEffects: [
				expect.stringMatching(/no counterpart.*"tail-left"/),
				expect.stringContaining('"hand-l attachment" and "hand-r attachment"'),
				expect.stringMatching(/"body \/ body deform".*vertex for vertex/),
			],
		});
	});

	test("a deform on an uneven mesh can be estimated", () => {
		const { wave, sideEffects } = mirror({ attachments }, { estimate: true });
		expect(wave.attachments.default.body.body.deform).toEqual([{ vertices: [-3, 1, -3, 1, -3, 1] }]);
		expect(sideEffects).toEqual([expect.stringContaining("interpolated")]);
	});
});
