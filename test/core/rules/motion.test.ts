import { describe, expect, test } from "vitest";
import { RigAnalysis } from "../../../core";
import { FLAG_DEFORM, POLE_TIMELINES, SPARK, SPARK_KEYS } from "../../../core/rules/example-places";
import { applyEdits } from "../../../core/text/apply-edits";
import { smallRigWith } from "../../support/small-rig";
import { fixed, found, problemsIn } from "./problems";

const ROTATE = `${POLE_TIMELINES}/rotate`;
const TRANSLATE = `${POLE_TIMELINES}/translate`;
const swing = (field, end) => [{}, { time: end / 2, [field]: 5 }, { time: end }];
/** Three timelines that close at 0.8 s. */
const LOOP = {
	"/animations/wave/bones/tip": { rotate: swing("value", 0.8), translate: swing("x", 0.8), shear: swing("x", 0.8) },
};

const afterFix = (changes, pointer, version) => JSON.parse(fixed(changes, pointer, version));
const codes = (changes, version) => found(changes, version).map((line) => line.split(" ", 2).join(" "));
const at = (...times) => times.map((time, index) => ({ time, value: (index % 2) * 10 }));
const timesOf = (keys) => keys.map(({ time }) => time);

describe("times", () => {
	test.each([
		["milliseconds", [0, 400, 800], [0, 0.4, 0.8]],
		["frames", [0, 12, 24], [0, 0.4, 0.8]],
	])("in %s are converted, in a whole animation or in one timeline", (_, written, meant) => {
		for (const others of [{}, LOOP])
			expect(timesOf(afterFix({ ...others, [ROTATE]: at(...written) }, ROTATE))).toEqual(meant);
	});

	test("frames are counted at the header's rate", () => {
		expect(timesOf(afterFix({ "/skeleton/fps": 24, [ROTATE]: at(0, 12, 24) }, ROTATE))).toEqual([0, 0.5, 1]);
	});

	test.each([
		["in milliseconds too", [200, 0, 600, 10], 100],
		["in seconds already", [0.2, 0, 0.6, 10], 0.1],
	])("handles and delays that are %s end up in seconds, with one problem", (_, curve, delay) => {
		const changes = {
			[ROTATE]: [{ curve }, { time: 800, value: 10 }],
			[SPARK_KEYS]: [{ mode: "loop", delay }, { time: 800 }],
		};
		const text = smallRigWith(changes);
		const [problem, ...others] = problemsIn(text);
		const { bones, attachments } = JSON.parse(applyEdits(text, problem.fixes[0].edits)).animations.wave;
		expect(others).toEqual([]);
		expect(bones.pole.rotate).toEqual([{ curve: [0.2, 0, 0.6, 10] }, { time: 0.8, value: 10 }]);
		expect(attachments.default.fx.spark.sequence).toEqual([{ mode: "loop", delay: 0.1 }, { time: 0.8 }]);
	});

	test("a cause is as grave as what it explains, which shows again when the cause is turned off", () => {
		const text = smallRigWith({ [FLAG_DEFORM]: [{}, { time: 400, curve: [0.5, 0, 0.7, 1] }, { time: 800 }] });
		const told = (severities) => problemsIn(text, { severities }).map(({ severity, code }) => `${severity} ${code}`);
		expect(told()).toEqual(["warning times-in-other-unit"]);
		expect(told(new Map([["times-in-other-unit", "off"]]))).toEqual(["warning curve-in-fractions"]);
	});

	test.each([[[0, 1, 2]], [[0, 5, 10]], [[0, 0.5, 7.25, 19.5, 20.1, 40.5]]])("%j pass for seconds", (times) => {
		expect(found({ [ROTATE]: at(...times) })).toEqual([]);
	});

	test.each([8, 80, 800])("a last key at %d goes back to the end of the others", (time) => {
		expect(timesOf(afterFix({ ...LOOP, [ROTATE]: at(0, 0.4, time) }, ROTATE))).toEqual([0, 0.4, 0.8]);
	});

	test("a key that only makes a pause is left alone", () => {
		expect(found({ ...LOOP, [ROTATE]: [...at(0, 0.1, 0.2), { time: 5, value: 0 }] })).toEqual([]);
	});

	test("a key out of order gets its decimal point back, unless it has only changed places", () => {
		expect(timesOf(afterFix({ [ROTATE]: at(0, 2, 0.4, 0.6) }, ROTATE))).toEqual([0, 0.2, 0.4, 0.6]);
		expect(timesOf(afterFix({ [ROTATE]: at(0, 0.5, 0.4, 0.6) }, ROTATE))).toEqual([0, 0.4, 0.5, 0.6]);
	});

	test("keys out of order are told at the time that is mistyped", () => {
		expect(found({ [ROTATE]: at(0, 2, 0.4, 0.6) })).toEqual(["error keys-out-of-order 2"]);
		expect(found({ [ROTATE]: at(0, 0.5, 0.06, 0.7) })).toEqual(["error keys-out-of-order 0.06"]);
	});

	test("handles give away a late key that breaks no order", () => {
		const keys = [{ curve: [0.025, 0, 0.075, 9] }, { time: 1, value: 9 }, { time: 2 }];
		expect(afterFix({ [ROTATE]: keys }, `${ROTATE}/1/time`)).toBe(0.1);
	});
});

describe("rotations", () => {
	const turning = (...values) => ({ [ROTATE]: values.map((value, index) => ({ time: index / 4, value })) });

	test.each([
		[
			[5, -350, 20],
			[5, 10, 20],
		],
		[
			[365, 10, 20],
			[5, 10, 20],
		],
		[
			[5, 10, 380],
			[5, 10, 20],
		],
		[
			[160, 170, 179, -175, -170],
			[160, 170, 179, 185, 190],
		],
		[
			[5, 358, 355, 5],
			[5, -2, -5, 5],
		],
	])("%j becomes %j", (written, meant) => {
		expect(afterFix(turning(...written), ROTATE).map(({ value }) => value)).toEqual(meant);
	});

	test.each([[[0, 360]], [[0, 360, 720]], [[0, 170, 410]], [[0, 200, 0]]])("%j is meant", (values) => {
		expect(found(turning(...values))).toEqual([]);
	});

	test("a jump that only unwinds a spin is meant", () => {
		const keys = [{ value: 200 }, { time: 0.9, value: 360, curve: "stepped" }, { time: 1 }, { time: 2, value: 200 }];
		expect(found({ [ROTATE]: keys })).toEqual([]);
	});

	test("an error inside the timeline silences the suspicion, but one right after it does not", () => {
		const keys = '[{}, {"time": 0.5, "value": 350}, {"time": 1}]';
		const codesIn = (timelines) =>
			problemsIn(smallRigWith({ [POLE_TIMELINES]: '"§"' }).replace('"§"', timelines)).map(({ code }) => code);
		expect(codesIn(`{"rotate": ${keys.replace("{}", '{"curve": [1]}')}}`)).toEqual(["invalid-curve"]);
		expect(codesIn(`{"rotate": ${keys}"scale": [{}]}`)).toEqual(["rotation-off-by-a-turn", "syntax-error"]);
	});

	test("3.8 turns the short way, so nothing whirls", () => {
		expect(found({ [ROTATE]: [{}, { time: 0.5, angle: 350 }, { time: 1 }] }, "3.8")).toEqual([]);
	});

	test("handles that went with the key come back with it", () => {
		const keys = [{ curve: [0.1, 0, 0.4, 350] }, { time: 0.5, value: 350, curve: [0.6, 350, 0.9, 0] }, { time: 1 }];
		expect(afterFix({ [ROTATE]: keys }, ROTATE).map(({ curve }) => curve)).toEqual([
			[0.1, 0, 0.4, -10],
			[0.6, -10, 0.9, 0],
			undefined,
		]);
	});
});

describe("loops", () => {
	test("the last key takes the values of the first, and its handle follows", () => {
		const keys = [{ value: 2 }, { time: 0.4, value: 30, curve: [0.5, 30, 0.7, 12] }, { time: 0.8, value: 12 }];
		expect(afterFix({ ...LOOP, [ROTATE]: keys }, ROTATE).slice(1)).toEqual([
			{ time: 0.4, value: 30, curve: [0.5, 30, 0.7, 2] },
			{ time: 0.8, value: 2 },
		]);
	});

	test.each([
		["that swings further at each key", [{ value: 4 }, { time: 0.2, value: 5 }, { time: 0.4, value: -1 }]],
		["whose handle still leads to the start", [{ value: 4 }, { time: 0.4, value: 9, curve: [0.5, 9, 0.7, 4] }]],
	])("a timeline %s is no steady turn", (_, keys) => {
		const changes = { ...LOOP, [ROTATE]: [...keys, { time: 0.8, value: 38 }] };
		expect(found(changes)).toEqual(["suspicion loop-does-not-close 38"]);
	});

	test("beside only one closed timeline, the open one must head back", () => {
		const ending = (value) => ({ [TRANSLATE]: swing("x", 0.8), [ROTATE]: [...at(0, 0.4), { time: 0.8, value }] });
		expect(found(ending(4))).toEqual(["suspicion loop-does-not-close 4"]);
		expect(found(ending(10))).toEqual([]);
	});

	test("a deform that has lost its last key gets one", () => {
		const key = (time, ...vertices) => ({ time, offset: 2, vertices });
		const keys = [key(0, 1, 2), key(0.2, 20, 2), key(0.4, 9, 2)];
		expect(afterFix({ ...LOOP, [FLAG_DEFORM]: keys }, `${FLAG_DEFORM}/3`)).toEqual(key(0.8, 1, 2));
	});

	test.each([
		["a steady travel", { [TRANSLATE]: [{}, { time: 0.8, x: 90 }] }],
		["a whole turn", { [ROTATE]: [{}, { time: 0.4, value: 180 }, { time: 0.8, value: 360 }] }],
		[
			"two open timelines",
			{ [ROTATE]: at(0, 0.2, 0.4, 0.8), [TRANSLATE]: [{}, { time: 0.4, x: 9 }, { time: 0.8, x: 5 }] },
		],
	])("%s is left alone", (_, changes) => {
		expect(found({ ...LOOP, ...changes })).toEqual([]);
	});

	test("an animation that a slider plays is no loop", () => {
		const changes = { ...LOOP, [ROTATE]: at(0, 0.2, 0.4, 0.8) };
		expect(codes(changes, "4.3")).toEqual(["suspicion loop-does-not-close"]);
		expect(codes({ ...changes, "/constraints/1/animation": '"wave"' }, "4.3")).toEqual([]);
	});
});

describe("moves", () => {
	const moving = (...xs) => ({ [TRANSLATE]: xs.map((x, index) => ({ time: index / 4, x })) });

	test.each([
		[[3.25, 41.7, 2.81], 4.17],
		[[3.25, 417, 2.81], 4.17],
		[[3.25, 4170, 2.81], 4.17],
		[[10, 1200, 14], 12],
		[[22.67, 276.5, 17.21, 120.25], 27.65],
		[[-34.52, -345.2, 150.17], -34.52],
		[[3.251234, 41.73456, 2.812345], 4.173456],
	])("the middle of %j becomes %d", (xs, meant) => {
		expect(afterFix(moving(...xs), `${TRANSLATE}/1/x`)).toBe(meant);
	});

	test.each([[[0, 100, 0]], [[3.25, 41.73, 12.81]], [[10, 45, 10]], [[0, 900, 1800, 2700]]])("%j is meant", (xs) => {
		expect(found(moving(...xs))).toEqual([]);
	});

	test("a key is told from a slip by its handles", () => {
		const keys = (y) => ({
			[`${TRANSLATE}x`]: [
				{ value: 3.25, curve: [0.1, 3.25, 0.4, y] },
				{ time: 0.5, value: 417 },
			],
		});
		expect(found(keys(417))).toEqual([]);
		expect(afterFix(keys(41.7), `${TRANSLATE}x/1/value`)).toBe(41.7);
	});
});

describe("delays", () => {
	const TWELVE_FRAMES = { [`${SPARK}/sequence/count`]: 12 };

	test.each([
		[2, 0.0667],
		[10, 0.1],
		[50, 0.05],
	])("%d on a last key becomes %d", (delay, meant) => {
		const changes = { ...LOOP, [SPARK_KEYS]: [{ mode: "loop", delay }] };
		expect(found(changes)).toEqual([`suspicion delay-longer-than-key ${delay}`]);
		expect(afterFix(changes, `${SPARK_KEYS}/0/delay`)).toBe(meant);
	});

	test("a slow sequence that has the time to finish is left alone", () => {
		expect(
			found({
				[SPARK_KEYS]: [
					{ mode: "once", delay: 2 },
					{ time: 8, index: 3 },
				],
			}),
		).toEqual([]);
	});

	test.each([
		["once", { time: 1.2, index: 11 }],
		["onceReverse", { time: 1.2 }],
		["pingpong", { time: 2.2 }],
	])("a %s sequence that the animation cuts off gets a key at its end", (mode, key) => {
		const changes = { ...TWELVE_FRAMES, [ROTATE]: at(0, 0.35), [SPARK_KEYS]: [{ mode, delay: 0.1 }] };
		expect(codes(changes)).toEqual(["suspicion sequence-cut-short"]);
		expect(afterFix(changes, `${SPARK_KEYS}/1`)).toEqual(key);
	});

	test.each([
		[
			"that another key stops",
			[
				{ mode: "once", delay: 0.1 },
				{ time: 0.25, index: 2 },
			],
		],
		[
			"that has played through before",
			[
				{ mode: "once", delay: 0.05 },
				{ time: 0.7, mode: "once" },
			],
		],
		[
			"that carries on from its last frame",
			[
				{ mode: "once", delay: 0.05 },
				{ time: 0.6, mode: "once", index: 11 },
			],
		],
	])("a sequence %s is left alone", (_, keys) => {
		expect(found({ ...LOOP, ...TWELVE_FRAMES, [SPARK_KEYS]: keys })).toEqual([]);
	});
});

describe("curves", () => {
	const eased = (...times) =>
		times.map((time, index) => ({
			time,
			value: 10 * index,
			...(index < 2 && { curve: [index + 0.1, 10 * index, index + 0.8, 10 * index + 10] }),
		}));

	test("a retimed timeline is one problem, and its eases keep their shape", () => {
		const [first, second] = afterFix({ [ROTATE]: eased(0, 0.5, 1) }, ROTATE);
		expect(first.curve[2] / first.curve[0]).toBeCloseTo(8, 1);
		expect(second.curve[2]).toBeLessThan(1);
	});

	const quarters = (middle, end) => [
		{ curve: [0.125, 0, 0.375, 20] },
		{ time: middle, value: 20, curve: [0.625, 20, 0.875, 5] },
		{ time: end, value: 5 },
	];

	test.each([
		["a key in the middle", quarters(0.4, 1), [0.1, 0, 0.3, 20], [0.55, 20, 0.85, 5]],
		["the last key", quarters(0.5, 1.5), [0.125, 0, 0.375, 20], [0.75, 20, 1.25, 5]],
	])("handles follow %s that has moved without passing them", (_, keys, ...curves) => {
		expect(codes({ [ROTATE]: keys })).toEqual(["suspicion curve-handles-left-behind"]);
		expect(afterFix({ [ROTATE]: keys }, ROTATE).map(({ curve }) => curve)).toEqual([...curves, undefined]);
	});

	test("keys that were shifted off their frames are not taken for moved ones", () => {
		const keys = [
			{ time: 0.183, value: 14.11, curve: [0.353789, 13.92, 0.369192, 4.54] },
			{ time: 0.483, value: 4.56, curve: [0.635942, 4.59, 0.712428, 14.2] },
			{ time: 0.816333, value: 14.13, curve: [0.869204, 14.1, 0.89658, 14.03] },
			{ time: 0.949667, value: 11.97 },
		];
		expect(found({ [ROTATE]: keys })).toEqual([]);
	});

	test("a retimed animation is one problem", () => {
		const changes = { [ROTATE]: eased(0, 0.5, 1), [`${TRANSLATE}x`]: eased(0, 0.5, 1) };
		expect(found(changes)).toEqual(['suspicion curve-handle-outside-segment "wave"']);
	});

	test("a handle may reach past the other key, as the editor exports it", () => {
		expect(
			found({
				[ROTATE]: [
					{ time: 1, curve: [1.1, 0, 0.9, 10] },
					{ time: 1.2, value: 10 },
				],
			}),
		).toEqual([]);
	});

	test("a CSS ease on a first key is rewritten, unless it fits the keys as it is", () => {
		const keys = (value) => [{ curve: [0.25, 0.1, 0.25, 1] }, { time: 2, value }];
		expect(afterFix({ [ROTATE]: keys(30) }, `${ROTATE}/0/curve`)).toEqual([0.5, 3, 0.5, 30]);
		expect(found({ "/animations/wave/slots/fx/alpha": keys(1) })).toEqual([]);
	});

	test.each([[[0.25, 0, 0.75, 1]], [[0.5, 0, 1.5, 10]]])(
		"the four numbers %j are spread over both channels",
		(curve) => {
			const keys = [{ curve }, { time: 2, x: 10, y: -20 }];
			expect(afterFix({ [TRANSLATE]: keys }, `${TRANSLATE}/0/curve`)).toEqual([0.5, 0, 1.5, 10, 0.5, 0, 1.5, -20]);
		},
	);
});

test("an edit to one timeline changes the verdict on another, as a fresh analysis does", () => {
	const analysis = new RigAnalysis(smallRigWith({ ...LOOP, [ROTATE]: at(0, 0.4, 8) }));
	expect(analysis.check().problems.map(({ code }) => code)).toEqual(["time-too-large"]);
	const start = analysis.source.toString().indexOf('"tip":');
	analysis.edit({
		start,
		end: start,
		text: `"goal": ${JSON.stringify({ rotate: at(0, 4, 7.5), shear: swing("x", 7.5) })}, `,
	});
	expect(analysis.check().problems).toEqual(problemsIn(analysis.source.toString()));
	expect(analysis.check().problems).toEqual([]);
});

test("a wide step out and back has lost no decimal point while it has as many decimals as its neighbours", () => {
	const step = (x) => ({
		[TRANSLATE]: [
			{ x: 9.97, y: 0.82 },
			{ time: 0.2, x },
			{ time: 0.3, x: 9.97, y: 0.82 },
		],
	});
	expect(codes(step(-69.06))).toEqual([]);
	expect(codes(step(-69.1))).toEqual(["suspicion move-too-large"]);
});
