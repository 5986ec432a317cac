import { describe, expect, test } from "vitest";
import { nextStep, offersAt } from "../../../../core/refactor/offers";
import { checkRig } from "../../../../core/rules/check-rig";
import { loopDoesNotClose } from "../../../../core/rules/motion/loop-does-not-close";
import { applyEdits } from "../../../../core/text/apply-edits";
import { poseDistance } from "../../../runtime/official";
import { smallRigWith } from "../../../support/small-rig";
import { attempt, documentOf, edit, everything, play } from "../judge";
import { chooser } from "../trials";
import * as trials from "./trials";

const rigWith = (go, spine = "4.2.00", more = {}) =>
	JSON.stringify({
		skeleton: { hash: "", spine },
		bones: [{ name: "root" }, { name: "a/b", parent: "root", x: 100 }, { name: "tip", parent: "a/b", x: 100 }],
		events: { one: {}, two: {} },
		animations: { go },
		...more,
	});
const rotating = (rotate, spine?) => rigWith({ bones: { "a/b": { rotate } } }, spine);
const result = (text, intent) => edit(text, { animation: "go", ...intent });
const rotateAfter = (text, intent) => result(text, intent).json.animations.go.bones["a/b"].rotate;
const REVERSE = { kind: "reverseAnimation" };

const EVERY_EDIT = [
	REVERSE,
	{ kind: "mirrorAnimation" },
	{ kind: "closeLoop", over: 0.5 },
	{ kind: "shiftAnimation", by: 0.3, wrap: true },
	{ kind: "scaleStrength", strength: 0.5 },
	{ kind: "removeIdleKeys", tolerance: 1000 },
];

test("a first key that a second at its time overrides never shows", () => {
	const text = rotating([{ value: 90 }, { time: 0, value: 10 }, { time: 1, value: 30 }]);
	trials.tryReverse(text, "go");
	trials.tryShift(text, "go", 0.3);
});

describe("reversing", () => {
	test("does not wake the curve of a key that another at its time overrides", () => {
		const keys = [{}, { time: 0.5, value: 30, curve: [0.6, 90, 0.9, 90] }, { time: 0.5, value: 60 }, { time: 1 }];
		expect(rotateAfter(rotating(keys), REVERSE).at(-2)).toEqual({ time: 0.50001, value: 30 });
	});

	test("turns a curve round, and twice gives the keys back", () => {
		const keys = [
			{ curve: [0.1, 0, 0.4, 25] },
			{ time: 0.5, value: 30, curve: "stepped" },
			{ time: 0.8, value: 5 },
			{ time: 1 },
		];
		const once = result(rotating(keys), REVERSE);
		expect(once.json.animations.go.bones["a/b"].rotate).toEqual([
			{},
			{ time: 0.2, value: 5, curve: "stepped" },
			{ time: 0.20001, value: 30, curve: "stepped" },
			{ time: 0.5, value: 30, curve: [0.6, 25, 0.9, 0] },
			{ time: 1 },
		]);
		expect(result(once.text, REVERSE).text).toBe(rotating(keys));
	});

	test("is exact at the keys themselves, and at a jump between two keys of one time", () => {
		const text = rotating([
			{ time: 0.25, value: 9 },
			{ time: 0.5, value: 20 },
			{ time: 0.5, value: 70, curve: "stepped" },
			{ time: 1 },
		]);
		const moments = [0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1].map((time) => [time, 1 - time]);
		trials.expectPoses(play(text), play(result(text, REVERSE).text), "go", moments);
	});

	test("fires events last first", () => {
		const events = [
			{ name: "one" },
			{ time: 0.3, name: "one", int: 4 },
			{ time: 0.3, name: "two" },
			{ time: 1, name: "two" },
		];
		expect(result(rigWith({ events }), REVERSE).json.animations.go.events).toEqual([
			{ name: "two" },
			{ time: 0.7, name: "two" },
			{ time: 0.7, name: "one", int: 4 },
			{ time: 1, name: "one" },
		]);
	});

	test("says what will not play backwards", () => {
		expect(edit(everything("4.2"), { ...REVERSE, animation: "constraints" }).sideEffects).toEqual([
			expect.stringMatching(/^Physics cannot run backwards.*"swing"/),
			expect.stringMatching(/shear mix.*"follow transform"/),
		]);
		expect(result(rigWith({ events: [{ time: 1, name: "one" }] }), REVERSE).sideEffects).toEqual([
			"The animation now ends with its last event, at 0 s.",
		]);
	});
});

test.each([...Array(8 * trials.RUNS).keys()])("sequence %i shows its frames reversed and shifted", (seed) => {
	const choose = chooser(seed);
	const count = choose([1, 2, 3, 5]);
	const modes = ["hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"];
	const sequence = [choose([0, 0.1]), 0.5, choose([0.9, 1.03]), 1.5].map((time, at) => ({
		time,
		mode: choose(modes),
		index: choose([...Array(count).keys()]),
		delay: choose([0.05, 0.07, 0.1, ...(at > 0 ? [undefined] : [])]),
	}));
	const go = { bones: { tip: { rotate: [{ time: 2 }] } }, attachments: { default: { fx: { fx: { sequence } } } } };
	const text = rigWith(go, "4.2.00", {
		slots: [{ name: "fx", bone: "root", attachment: "fx" }],
		skins: [
			{ name: "default", attachments: { fx: { fx: { width: 8, height: 8, sequence: { count, setup: count - 1 } } } } },
		],
	});
	trials.tryEach(text, "go", choose);
});

describe("3.8 turns the short way round", () => {
	const text = rotating(
		[
			{ angle: 350, curve: 0.3, c2: 0.1, c3: 0.6, c4: 2.3 },
			{ time: 0.5, angle: 100 },
			{ time: 1, angle: 280 },
		],
		"3.8.99",
	);

	test("through every edit, also where a step is half a turn", () => {
		for (const seed of [1, 2, 3]) trials.tryEach(text, "go", chooser(seed));
	});

	test("so a stronger turn gets keys along its way", () => {
		const [before, after] = [play(text), play(result(text, { kind: "scaleStrength", strength: 3 }).text)];
		for (const time of trials.SHARES) {
			const [was, now] = [before, after].map((rig) => rig.pose("go", time).bones[1]);
			expect(now.c).toBeCloseTo(Math.sin(3 * Math.atan2(was.c, was.a)), 3);
		}
	});
});

describe("shifting", () => {
	const text = rotating([{ curve: [0.3, 0, 0.7, 90] }, { time: 1, value: 90 }, { time: 2 }]);

	test("later holds the first pose, and back again gives the same text", () => {
		const later = result(text, { kind: "shiftAnimation", by: 0.5 });
		expect(result(later.text, { kind: "shiftAnimation", by: -0.5 }).text).toBe(text);
	});

	test("can split a curve in two, which stays within 1% of its change", () => {
		const intent = { kind: "shiftAnimation", by: -0.4, wrap: true, smooth: true };
		expect(rotateAfter(text, intent).map(({ curve }) => curve?.length)).toEqual([4, undefined, 4, undefined]);
		const moments = trials.SHARES.map((time) => [(time + 1.6) % 2, time]);
		trials.expectPoses(play(text), play(result(text, intent).text), "go", moments, 0.01 * 50 * Math.PI);
	});

	test("round a loop carries a full turn on, and wraps events", () => {
		const go = {
			bones: { "a/b": { rotate: [{}, { time: 1, value: 360 }] } },
			events: [{ name: "one" }, { time: 0.9, name: "two" }],
		};
		const { json, sideEffects } = result(rigWith(go), { kind: "shiftAnimation", by: 0.25, wrap: true });
		expect(json.animations.go).toEqual({
			bones: { "a/b": { rotate: [{ value: 270 }, { time: 0.25, value: 360 }, { time: 1, value: 630 }] } },
			events: [
				{ time: 0.15, name: "two" },
				{ time: 0.25, name: "one" },
			],
		});
		expect(sideEffects).toEqual([]);
	});

	test("earlier says what is cut off", () => {
		const go = { bones: { tip: { rotate: [{}, { time: 1, value: 10 }] } }, events: [{ name: "one" }] };
		const { json, sideEffects } = result(rigWith(go), { kind: "shiftAnimation", by: -0.5 });
		expect(json.animations.go).toEqual({ bones: { tip: { rotate: [{ value: 5 }, { time: 0.5, value: 10 }] } } });
		expect(sideEffects).toEqual(['The first 0.5 s are cut off, with 1 key, and the events "one".']);
	});
});

test("closing a loop does what the fix of loop-does-not-close does, and keeps a whole turn", () => {
	const closed = [{}, { time: 0.5, x: 9 }, { time: 1 }];
	const rotate = [{}, { time: 0.5, value: 30, curve: [0.7, 30, 0.8, 12] }, { time: 1, value: 12 }];
	const text = rigWith({ bones: { "a/b": { rotate, translate: closed, shear: closed } } });
	const { fixes } = checkRig(documentOf(text), {}).problems.find(({ code }) => code === loopDoesNotClose.code);
	expect(result(text, { kind: "closeLoop" }).text).toBe(applyEdits(text, fixes[0].edits));
	expect(rotateAfter(rotating([{}, { time: 1, value: 350 }]), { kind: "closeLoop" })).toEqual([
		{},
		{ time: 1, value: 360 },
	]);
});

test("two keys at one time stay a jump at the end of a move when they go round the loop", () => {
	const text = rotating([{}, { time: 0.25, value: 30 }, { time: 0.25, value: 10 }, { time: 1 }]);
	const { text: wrapped } = edit(text, { kind: "shiftAnimation", animation: "go", by: 0.5, wrap: true });
	const [before, after] = [text, wrapped].map(play);
	for (const time of [0.1, 0.24, 0.26, 0.4])
		expect(poseDistance(before.pose("go", time), after.pose("go", time + 0.5)), `at ${time}`).toBeLessThan(0.001);
});

test("a curve that turns back in time is listed when it is reversed or cut, and no other", () => {
	const withHandleAt = (time) => rotating([{ curve: [time, 0, 0.3, 30] }, { time: 0.5, value: 40 }, { time: 1 }]);
	const wrapBy = (by) => ({ kind: "shiftAnimation", by, wrap: true });
	const listed = [expect.stringMatching(/^A curve turns back in time in 1 timeline \("a\/b rotate"\)/)];
	for (const intent of [REVERSE, wrapBy(0.7)]) {
		expect(result(withHandleAt(1.2), intent).sideEffects).toEqual(listed);
		expect(result(withHandleAt(0.55), intent).sideEffects).toEqual([]);
	}
	expect(result(withHandleAt(1.2), wrapBy(0.2)).sideEffects).toEqual([]);
});

test("a colour's curve is listed when it is cut beyond the colour's range, and not elsewhere", () => {
	const overshooting = [0.1, 3, 0.2, 0];
	const rgba = [
		{ color: "00000000", curve: Array(4).fill(overshooting).flat() },
		{ time: 1, color: "80808080" },
	];
	const text = rigWith({ slots: { hat: { rgba } } }, "4.2.00", { slots: [{ name: "hat", bone: "root" }] });
	const listedAt = (cut, wrap) =>
		result(text, { kind: "shiftAnimation", by: -cut, wrap }).sideEffects.filter((it) => it.includes("overshoots"));
	for (const wrap of [true, false]) {
		expect(listedAt(0.12, wrap)).toEqual([expect.stringContaining('1 timeline ("hat rgba")')]);
		expect(listedAt(0.6, wrap)).toEqual([]);
	}
});

test("a strength keeps colours and mixes in their range", () => {
	const { json, sideEffects } = edit(everything("4.2"), {
		kind: "scaleStrength",
		animation: "constraints",
		strength: 3,
	});
	expect(json.animations.constraints.ik.reach.map(({ mix }) => mix)).toEqual([undefined, 0, 0, 0.6]);
	expect(sideEffects).toEqual([expect.stringContaining("end of their range")]);
});

describe("removing keys", () => {
	const REMOVE = { kind: "removeIdleKeys" };

	test("takes those on a line, those that repeat and those at the end, but not the animation's length", () => {
		const rotate = [{}, { time: 1, value: 5 }, { time: 2, value: 10 }, { time: 3, value: 10 }, { time: 4, value: 10 }];
		const { json, title } = result(rigWith({ bones: { root: { rotate }, tip: { rotate } } }), REMOVE);
		expect(title).toBe('Remove 5 keys from "go"');
		expect(json.animations.go.bones).toEqual({
			root: { rotate: [{}, { time: 2, value: 10 }, { time: 4, value: 10 }] },
			tip: { rotate: [{}, { time: 2, value: 10 }] },
		});
	});

	test("leaves a curve that swings out between equal keys", () => {
		expect(result(rotating([{ curve: [0.3, 9, 0.6, 9] }, { time: 1 }, { time: 2, value: 1 }]), REMOVE).edits).toEqual(
			[],
		);
	});

	test.each([0.5, 5])("from baked motion moves no bone by more than %d units", (tolerance) => {
		const baked = (value) =>
			Array.from({ length: 121 }, (_, frame) => ({ time: frame / 60, ...value(Math.sin(frame / 20)) }));
		const timelines = {
			rotate: baked((wave) => ({ value: 40 * wave })),
			scale: baked((wave) => ({ x: 2 + wave })),
			translate: baked((wave) => ({ y: 30 * wave })),
		};
		expect(
			trials.tryRemoveKeys(rigWith({ bones: { root: timelines, "a/b": timelines } }), "go", tolerance),
		).toBeGreaterThan(100);
	});

	test("is exact where a constraint reads the bone, and says so", () => {
		const go = { bones: { root: { rotate: [{}, { time: 1, value: 0.001 }, { time: 2 }] } } };
		const text = rigWith(go, "4.2.00", { ik: [{ name: "aim", bones: ["a/b"], target: "root" }] });
		expect(result(text, { ...REMOVE, tolerance: 5 })).toMatchObject({
			edits: [],
			sideEffects: [/tolerance there is 0/],
		});
	});
});

describe("the text", () => {
	const indented = (value) => JSON.stringify(value, null, 2);
	const wave = [
		{ curve: [0.2, 0, 0.4, 9] },
		{ time: 0.5, value: 9 },
		{ time: 0.6, value: 8, curve: "stepped" },
		{ time: 1, value: 2 },
	];
	const json = JSON.parse(rigWith({ bones: { "arm-l": { rotate: wave }, ["__proto__"]: { translatex: wave } } }));
	json.bones.push(...["arm-l", "arm-r", "__proto__"].map((name) => ({ name, parent: "root" })));

	test.each([
		["minified", (value) => JSON.stringify(value)],
		["one number a line, with CRLF", (value) => indented(value).replaceAll("\n", "\r\n")],
		["one line with spaces", (value) => indented(value).replace(/,\n */g, ", ").replace(/\n */g, "")],
	])("of a generated file, %s, is as its generator would write it", (_, write) => {
		for (const intent of EVERY_EDIT) {
			const edited = result(write(json), intent);
			expect(edited.edits).not.toEqual([]);
			expect(edited.text).toBe(write(edited.json));
		}
	});

	test("keeps the spelling and spacing of what stays", () => {
		const text = rotating("KEYS").replace(
			'"KEYS"',
			'[ {"time": 0.50,   "value": 3.0E1},\n\n {"value": 1.0, "time": 1} ]',
		);
		expect(result(text, { kind: "shiftAnimation", by: 1 }).text).toBe(
			text.replace("0.50", "1.5").replace('e": 1}', 'e": 2}'),
		);
	});

	test("of the old animation, and of the timelines not chosen, stays when a new one is made", () => {
		const text = everything("4.2");
		const made = edit(text, { ...REVERSE, animation: "bones", timelines: ["/bones/body/rotate"], name: "back" });
		expect(made.edits).toEqual([expect.objectContaining({ end: made.edits[0].start })]);
		const { bones, back } = made.json.animations;
		expect(back.bones.body.rotate[0].value).toBe(30);
		back.bones.body.rotate = bones.bones.body.rotate;
		expect(back).toEqual(bones);
	});
});

test.each([
	[{ ...REVERSE, animation: "og" }, /no animation "og"/],
	[{ ...REVERSE, name: "go" }, 'There is an animation "go" already.'],
	[{ ...REVERSE, timelines: ["a/b"] }, 'Animation "go" has no timeline at "a/b". One is at "/bones/a~1b/rotate".'],
	[{ ...REVERSE, timelines: [] }, /one pointer or more/],
	[{ kind: "shiftAnimation", by: -2 }, /would leave nothing/],
	[{ kind: "mirrorAnimation", pairs: "front" }, /two words with a slash/],
])("%j is refused", (intent, reason) => {
	expect(attempt(rotating([{}, { time: 1, value: 5 }]), { animation: "go", ...intent }).refusal).toMatch(reason);
});

test.each(EVERY_EDIT)("$kind refuses a broken animation, and leaves an empty one", (intent) => {
	expect(attempt(rotating([{ time: 2 }, { time: 1 }]), { animation: "go", ...intent }).refusal).toMatch(
		/^Fix the problem/,
	);
	expect(attempt(rigWith({}), { animation: "go", ...intent }).edits ?? []).toEqual([]);
});

test("the code actions on a timeline's name are for that timeline, and the palette lists what there is to choose", () => {
	const text = rotating([{}, { time: 1, value: 5 }]);
	const { rig } = documentOf(text);
	const reversesAt = (word) =>
		offersAt(rig, { start: text.indexOf(word), end: text.indexOf(word) }).filter(
			({ sketch }) => sketch.kind === REVERSE.kind,
		);
	expect(reversesAt('go"').map(({ label }) => label)).toEqual(['Reverse "go"', 'Reverse "go", as a new animation…']);
	const timelines = ["/bones/a~1b/rotate"];
	expect(reversesAt('rotate"')).toMatchObject([{ label: 'Reverse "a/b rotate"', sketch: { timelines } }]);
	const { question } = nextStep(rig, { ...REVERSE, animation: "go", ask: ["timelines"] });
	expect(question.choices).toMatchObject([{ label: "bones / a/b / rotate", sketch: { timelines } }]);
});

test("a shift that no runtime could tell from none changes nothing", () => {
	const text = smallRigWith({ "/animations/wave/bones/pole/rotate": [{}, { time: 1, value: 9 }] });
	expect(attempt(text, { kind: "shiftAnimation", animation: "wave", by: 1e-9 }).edits).toEqual([]);
});
