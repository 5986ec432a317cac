import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../../core/protocol/version";
import { nextStep } from "../../../../core/refactor/offers";
import { edit as editText } from "../../../../server/library";
import { attempt, documentOf, edit, everything } from "../judge";
import { chooser, meshesOf } from "../trials";
import { attachmentIn, RUNS, tryBind } from "./trials";

const mesh = { skin: "default", slot: "s", key: "k" };
const STRIP = {
	uvs: [0, 0, 0.5, 0, 1, 0, 1, 1, 0, 1],
	triangles: [0, 1, 4, 1, 3, 4, 1, 2, 3],
	vertices: [0, 9, 100, 9, 200, 9, 200, -9, 0, -9],
};
const ARM = [
	{ name: "root" },
	{ name: "upper", parent: "root", length: 100 },
	{ name: "lower", parent: "upper", x: 100, length: 100 },
];

const rigWith = (rest = {}, version = "4.2") =>
	JSON.stringify({
		skeleton: { hash: "", spine: `${version}.00` },
		bones: ARM,
		slots: [{ name: "s", bone: "root", attachment: "k" }],
		skins: [{ name: "default", attachments: { s: { k: { type: "mesh", ...STRIP } } } }],
		...rest,
	});

test("a vertex goes to the bone that it lies along, and one at the joint to both", () => {
	const { json, sideEffects } = edit(rigWith(), { kind: "bindMesh", mesh, bones: ["upper", "lower"] });
	expect(attachmentIn(json, mesh).vertices.slice(0, 19)).toEqual([
		1, 1, 0, 9, 1, 2, 1, 100, 9, 0.5, 2, 0, 9, 0.5, 1, 2, 100, 9, 1,
	]);
	expect(sideEffects).toEqual([]);
});

test("the bones are picked from one list, nearest first", () => {
	const { question } = nextStep(documentOf(rigWith()).rig, { kind: "bindMesh", mesh, ask: ["bones"] });
	expect(question.several).toBe("bones");
	expect(question.choices.map(({ sketch }) => sketch.bones)).toEqual([["upper"], ["lower"], ["root"]]);
});

test.each(["3.8", "4.3"])("each mesh and link of the %s rig keeps its setup pose and its deform keys", (version) => {
	const text = everything(version);
	const json = JSON.parse(text);
	const choose = chooser(FORMAT_VERSIONS.indexOf(version));
	const { bones } = json;
	const links = json.skins.flatMap(({ name: skin, attachments = {} }) =>
		Object.entries(attachments).flatMap(([slot, byKey]) =>
			Object.keys(byKey).flatMap((key) => (byKey[key].type === "linkedmesh" ? { skin, slot, key } : [])),
		),
	);
	const plain = JSON.stringify({
		...json,
		bones: [
			...bones,
			{ name: "a", parent: bones[0].name, rotation: 70, scaleX: -2, length: 9 },
			{ name: "b", parent: "a", x: 20, shearY: 15 },
		],
	});
	const refusals = [...meshesOf(json).map(({ address }) => address), ...links].map((address) =>
		tryBind(plain, address, ["a", "b"], choose([1, 2])),
	);
	// Only 4.3 has a link in another slot, and a slider.
	const expected = version === "4.3" ? /would move linked mesh "copy"|slider "hat-tip"/ : /^$/;
	expect(refusals.filter((refusal) => refusal && !expected.test(refusal))).toEqual([]);
});

const CURVES = {
	type: "path",
	vertexCount: 9,
	vertices: [-20, 0, 0, 0, 30, 5, 50, 60, 80, 70, 110, 80, 150, 0, 130, -40, 110, -80],
	lengths: [115, 262, 430],
};
const PATHS = { open: CURVES, closed: { ...CURVES, closed: true }, uneven: { ...CURVES, constantSpeed: false } };
const WITH_PATHS = {
	slots: [{ name: "s", bone: "root" }, ...Object.keys(PATHS).map((name) => ({ name, bone: "goal", attachment: name }))],
	skins: [
		{
			name: "default",
			attachments: {
				s: { k: { type: "mesh", ...STRIP } },
				...Object.fromEntries(Object.entries(PATHS).map(([name, path]) => [name, { [name]: path }])),
			},
		},
	],
};

test("under constraints, the mesh stays where the runtime has it, or the edit is refused", () => {
	const within = (min, max) => fc.noBias(fc.integer({ min, max }));
	const often = (usual, other) =>
		fc.oneof({ arbitrary: fc.constant(usual), weight: 3 }, { arbitrary: other, weight: 1 });
	const [flag, mix] = [often(undefined, fc.constant(true)), fc.constantFrom(undefined, 0, 0, 0.4, -0.5)];
	const place = fc.record({
		x: within(10, 90),
		y: within(-40, 40),
		rotation: within(-200, 200),
		length: within(20, 90),
		scale: often(1, fc.constantFrom(0.5, 2, -1)),
		flat: often(1, fc.constantFrom(1, 1, 0.7, -1)),
		inherit: often(
			undefined,
			fc.constantFrom(undefined, undefined, "onlyTranslation", "noRotationOrReflection", "noScale"),
		),
	});
	const ik = fc.record({
		type: fc.constant("ik"),
		bones: fc.constantFrom(["a"], ["b"], ["c"], ["a", "b"], ["b", "c"]),
		mix: often(undefined, fc.constant(0.6)),
		softness: often(0, within(1, 60)),
		bendPositive: fc.boolean(),
		stretch: flag,
		compress: flag,
		uniform: flag,
	});
	const transform = fc.record({
		type: fc.constant("transform"),
		bones: fc.constantFrom(["a"], ["b"], ["c"], ["a", "c"], ["c", "b"]),
		local: flag,
		relative: flag,
		rotation: within(-90, 90),
		x: within(-9, 9),
		scaleX: often(0, fc.constant(0.3)),
		shearY: often(0, fc.constant(10)),
		mixRotate: mix,
		mixX: mix,
		mixY: mix,
		mixScaleX: mix,
		mixShearY: mix,
	});
	const path = fc.record({
		type: fc.constant("path"),
		bones: fc.constantFrom(["a"], ["b", "c"], ["a", "b", "c"]),
		target: fc.constantFrom("open", "closed", "uneven"),
		position: fc.constantFrom(0, 0.37, -0.2, 0.9),
		spacing: fc.constantFrom(0, 0.2, 0.9, -0.1, 12),
		spacingMode: fc.constantFrom("length", "fixed", "percent", "proportional"),
		rotateMode: fc.constantFrom("tangent", "chain", "chainScale"),
		rotation: often(0, within(-90, 90)),
		mixRotate: often(1, mix),
		mixX: often(1, mix),
	});
	const cases = fc.tuple(
		fc.constantFrom("4.0", "4.1", "4.2", "4.3"),
		fc.array(place, { minLength: 5, maxLength: 5 }),
		fc.array(fc.oneof(ik, transform, path), { minLength: 1, maxLength: 2 }),
	);
	const refusals = fc.sample(cases, { seed: 16, numRuns: 40 * RUNS }).map(([version, places, constraints]) => {
		const bones = [
			["top", "root"],
			["a", "top"],
			["b", "a"],
			["c", "b"],
			["goal", "root"],
		].map(([name, parent], at) => {
			const { scale, flat, inherit, ...rest } = places[at];
			return { name, parent, ...rest, scaleX: scale, scaleY: scale * flat, transform: inherit };
		});
		const all = constraints.map((it, order) => ({ target: "goal", ...it, name: `c${order}`, order }));
		const of = (kind) => all.flatMap(({ type, ...it }) => (type === kind ? it : []));
		const oldest = rigWith(
			{
				bones: [{ name: "root" }, ...bones],
				ik: of("ik"),
				transform: of("transform"),
				path: of("path"),
				...WITH_PATHS,
			},
			"4.0",
		);
		const text = version === "4.0" ? oldest : editText(oldest, { kind: "upgrade", to: version }).text;
		return text ? tryBind(text, mesh, ["a", "b", "c"]) : "The upgrade was refused.";
	});
	expect(refusals.filter((it) => it === undefined).length).toBeGreaterThan(refusals.length / 2);
}, 600_000);

/** The IK solver of the runtimes treats an unevenly scaled chain in a way of its own. */
const unsolved = (bone) => ({
	bones: [
		...ARM.with(1, { ...ARM[1], scaleY: 2 }),
		{ name: "goal", parent: "root", x: 90 },
		{ name: "hand", parent: "lower", x: 100 },
	],
	slots: [{ name: "s", bone, attachment: "k" }],
	ik: [{ name: "reach", bones: ["upper", "lower"], target: "goal" }],
});

test.each([
	["acts", {}, 0],
	["is idle", { mixRotate: 0, mixX: 0, mixScaleX: 0, mixShearY: 0 }, 1],
])("a bone that a constraint poses too soon is refused once another follows, when the first %s", (_, mixes, mix) => {
	const text = rigWith({
		bones: [...ARM, { name: "hand", parent: "lower", x: 100, length: 20 }, { name: "goal", parent: "root", y: 50 }],
		transform: [{ name: "skip", bones: ["upper", "hand"], target: "goal", ...mixes }],
		ik: [{ name: "aim", order: 1, bones: ["upper"], target: "goal", mix }],
	});
	expect(attempt(text, { kind: "bindMesh", mesh, bones: ["root", "hand"] }).refusal).toMatch(/"skip" puts bone "hand"/);
});

test("a constraint that is not worked out is no obstacle while it carries all the bones together", () => {
	expect(tryBind(rigWith(unsolved("lower")), mesh, ["lower", "hand"])).toBeUndefined();
});

const softerThanLong = {
	bones: [...ARM, { name: "goal", parent: "root", y: 50 }],
	ik: [{ name: "reach", bones: ["upper", "lower"], target: "goal", softness: 2000 }],
};

const GOAL = { name: "goal", parent: "root", y: 50 };
const following = (settings, goal = {}) => ({
	bones: [...ARM, { ...GOAL, ...goal }],
	transform: [{ name: "copy", bones: ["lower"], target: "goal", mixRotate: 0, mixX: 0, mixShearY: 0.5, ...settings }],
});
const riding = (settings, upper = {}) => ({
	...WITH_PATHS,
	bones: [...ARM.with(1, { ...ARM[1], ...upper }), GOAL],
	path: [{ name: "ride", bones: ["upper", "lower"], target: "open", spacing: 0.3, ...settings }],
});

const HAT = { name: "hat", parent: "root", skin: true, length: 40 };
const withHat = (rest) => ({ ...rest, bones: [...rest.bones, HAT] });

test.each([
	["a shear whose offset takes it past half a turn", following({ shearY: 100 }, { shearY: 85 })],
	["a half of two whole turns", following({ rotation: 725, mixRotate: 0.5, mixScaleX: 0, mixShearY: 0 })],
	["the same along a path", riding({ rotation: 725, mixRotate: 0.5 })],
	["a skin bone that is off, ahead on the path", withHat(riding({ bones: ["hat", "lower"], spacing: 30 }))],
	["a scale that is mixed to below 0", following({ mixScaleX: -1 }, { scaleX: 3 })],
	["the shear of a target that is scaled to nothing", following({ mixScaleX: 0 }, { scaleY: 0, rotation: 30 })],
	["a bone that is listed twice", riding({ bones: ["lower", "lower"], mixRotate: 0.5, mixX: 0.5 })],
	["a spacing in proportion to no length", riding({ spacingMode: "proportional" }, { length: 0 })],
])("%s is refused, since the mesh would jump", (_, rest) => {
	expect(tryBind(rigWith(rest), mesh, ["root", "lower"])).toMatch(/cannot work out where/);
});

test("another skin that moves the new bones is told of, unless it has a mesh of its own there", () => {
	const [plain] = JSON.parse(rigWith()).skins;
	const sideEffectsWith = (skin, bones = ["upper", "lower"]) => {
		const ik = [{ name: "aim", bones: ["lower"], target: "goal", skin: true }];
		const text = rigWith({ bones: [...ARM, GOAL], ik, skins: [plain, { name: "armed", ik: ["aim"], ...skin }] });
		return edit(text, { kind: "bindMesh", mesh, bones }).sideEffects;
	};
	expect(sideEffectsWith({})).toEqual([expect.stringMatching(/^Skin "armed" places these bones otherwise/)]);
	expect(sideEffectsWith({}, ["upper"])).toEqual([]);
	expect(sideEffectsWith({ attachments: plain.attachments })).toEqual([]);
});

const listedByDefault = {
	bones: [...ARM, HAT],
	skins: [{ ...JSON.parse(rigWith()).skins[0], bones: ["hat"] }],
};

test.each([
	[listedByDefault, ["hat"], /"hat" is a skin bone.*Move that to a skin/],
	[{}, [], /at least one bone/],
	[{}, ["uper"], /no bone "uper". Did you mean "upper"/],
	[{ bones: [...ARM, { name: "flat", parent: "root", scaleX: 0 }] }, ["flat"], /"flat" is scaled to nothing/],
	[{ bones: [...ARM, HAT] }, ["hat"], /"hat" is a skin bone/],
	[unsolved("root"), ["hand"], /where IK constraint "reach" puts bone "lower"/],
	[softerThanLong, ["lower"], /where IK constraint "reach" puts bone "lower"/],
])("binding in %j to %j is refused", (rest, bones, reason) => {
	expect(attempt(rigWith(rest), { kind: "bindMesh", mesh, bones }).refusal).toMatch(reason);
});
