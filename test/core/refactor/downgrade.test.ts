import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { smallRig, smallRigWith } from "../../support/small-rig";
import { expectPlaysAlike, momentsOf } from "./downgrade-judge";
import { attempt, edit, everything, play, playOriginal } from "./judge";

const down = (text: string, to: string) => edit(text, { kind: "downgrade", to });
const rigWith = (version: string, changes) => smallRigWith(changes, version);

/** Downgrades, and has the official runtimes confirm that nothing looks different. */
function keeps(text: string, to: string, count = 23) {
	const result = down(text, to);
	const before = playOriginal(text);
	expectPlaysAlike(before, play(result.text), momentsOf(before, count, true), 0.05);
	return result;
}

/** The 4.3 small rig, without its slider. */
function newRig(constraints, more = {}) {
	return rigWith("4.3", { "/constraints": constraints, ...more });
}

describe("the rig that uses everything", () => {
	/** Without what only baking can keep, which test/server/convert.test.ts tries. */
	function expressible(version: string) {
		const json = JSON.parse(everything(version), (name, value) =>
			["mixY", "mixScaleY", "mixShearY", "slider"].includes(name) || (name === "inherit" && Array.isArray(value))
				? undefined
				: value,
		);
		json.constraints &&= json.constraints.filter(({ type, name }) => type !== "slider" && name !== "gauge");
		const { transform, path } = json.animations.constraints;
		for (const key of [...transform.follow, ...path.ride.mix])
			Object.assign(key, { curve: undefined, mixScaleX: undefined });
		return JSON.stringify(json, null, 2);
	}

	test.each([
		["4.3", "4.2"],
		["4.2", "4.1"],
		["4.1", "4.0"],
		["4.3", "3.8"],
	])("plays alike from %s in %s", (version, to) => {
		expect(keeps(expressible(version), to, 4).json.skeleton.spine).toBe(`${to}.00`);
	});

	test("lists each loss by name", () => {
		const told = down(everything("4.3"), "3.8").sideEffects.join("\n");
		for (const loss of [
			/no slider constraints.*"turn", "blend" and "hat-tip"/,
			/no physics constraints.*"swing" and "hat-swing"/,
			/"gauge" is dropped, since older versions cannot drive x by rotate or clamp/,
			/"copy".* becomes a mesh of its own/,
			/"bound-window".* no longer inverse/,
			/draw order folders of animation "folders"/,
			/Bone "level" loses its "inherit" keys in "bones"/,
			/no sequences.*"flag" and "spark"/,
			/"ride" now has one mix for x and y/,
			/no "iconSize" on a bone/,
			/no "referenceScale" on a header/,
			/--bake/,
		]) {
			expect(told).toMatch(loss);
		}
	});

	test.each([
		["minified", (json) => JSON.stringify(json), /\s"|\n/],
		["with CRLF and spaces", (json) => JSON.stringify(json, null, 2).replaceAll("\n", "\r\n"), /[^\r]\n|\t/],
	])("keeps its layout when %s", (_, print, foreign) => {
		const text = print(JSON.parse(everything("4.3")));
		expect(down(text, "3.8").text).not.toMatch(foreign);
	});
});

test("only the header changes when nothing else must, however the rest is spelt", () => {
	const text = rigWith("4.2", { "/bones/1/x": "3.0E-4" });
	expect(down(text, "4.1")).toMatchObject({ text: text.replace("4.2.43", "4.1.00"), sideEffects: [] });
	expect(attempt(text, { kind: "downgrade", to: "4.2" }).edits).toEqual([]);
	expect(attempt(text, { kind: "downgrade", to: "4.3" }).refusal).toMatch(/is an upgrade/);
});

test("a rig that would not load is refused", () => {
	const text = rigWith("4.2", { "/slots/0/bone": '"nowhere"' });
	expect(attempt(text, { kind: "downgrade", to: "4.0" }).refusal).toMatch(/^Fix the problem at line/);
});

describe("to 3.8", () => {
	const POLE = "/animations/wave/bones/pole";
	const poleOf = ({ json }) => json.animations.wave.bones.pole;

	test("one ease serves the channels that share it, and those that stand still", () => {
		const translate = [{ curve: [0.25, 0, 0.75, 10, 0.25, 0, 0.75, -4] }, { time: 1, x: 10, y: -4 }];
		const scalex = [{ curve: [0.2, 1.1, 0.6, 2] }, { time: 1, value: 2 }];
		expect(poleOf(keeps(rigWith("4.0", { [POLE]: { translate, scalex } }), "3.8"))).toEqual({
			translate: [
				{ curve: 0.25, c3: 0.75 },
				{ time: 1, x: 10, y: -4 },
			],
			scale: [
				{ curve: 0.2, c2: 0.1, c3: 0.6 },
				{ time: 1, x: 2 },
			],
		});
	});

	test("a long turn is split", () => {
		const { rotate } = poleOf(keeps(rigWith("4.0", { [POLE]: { rotate: [{}, { time: 1, value: 360 }] } }), "3.8"));
		expect(rotate.map(({ angle = 0 }) => Math.round(angle))).toEqual([0, 120, 240, 360]);
	});

	test.each([
		["between its keys", [{}, { time: 1, value: 400_000 }]],
		["along its curve", [{ curve: [0.25, 9e8, 0.75, 0] }, { time: 1, value: 10 }]],
	])("a bone that turns thousands of times %s gets no more keys, and is listed", (_, rotate) => {
		const result = down(rigWith("4.0", { [POLE]: { rotate } }), "3.8");
		expect(poleOf(result).rotate).toHaveLength(2);
		expect(result.sideEffects.join()).toContain("turns over 1000 times from one key");
	});

	test("any mix of timelines, curves and key times plays alike", () => {
		const share = (min, max) => fc.integer({ min, max }).map((it) => it / 100);
		const key = fc.record({
			gap: fc.integer({ min: 1, max: 4 }),
			kind: fc.constantFrom("linear", "stepped", "bezier", "bezier"),
			values: fc.array(share(0, 100), { minLength: 7, maxLength: 7 }),
			handles: fc.array(share(0, 100), { minLength: 28, maxLength: 28 }),
		});
		const hex = (values) =>
			values
				.map((it) =>
					Math.round(it * 255)
						.toString(16)
						.padStart(2, "0"),
				)
				.join("");
		// Channels, the size of their values, and the fields of a key.
		const one = (size) => [1, size, ([value]) => ({ value })];
		const KINDS = {
			bones: {
				rotate: one(700),
				translate: [2, 90, ([x, y]) => ({ x, y })],
				translatex: one(90),
				translatey: one(90),
				shearx: one(30),
				sheary: one(30),
			},
			slots: { rgba: [4, 1, (it) => ({ color: hex(it) })], rgb: [3, 1, (it) => ({ color: hex(it) })], alpha: one(1) },
		};
		const timelines = (kinds) =>
			fc
				.dictionary(fc.constantFrom(...Object.keys(kinds)), fc.array(key, { minLength: 1, maxLength: 4 }))
				.map((drawn) =>
					Object.fromEntries(
						Object.entries(drawn).map(([name, keys]) => {
							const [count, size, fieldsOf] = kinds[name];
							const times = keys.map(
								(_, index) => keys.slice(0, index + 1).reduce((sum, { gap }) => sum + gap, -1) / 8,
							);
							const written = keys.map(({ kind, values, handles }, index) => {
								const [start, end] = times.slice(index);
								const bezier = handles
									.slice(0, count * 4)
									.map((it, at) => (at % 2 ? it * size : start + it * (end - start)));
								const curve = end === undefined ? undefined : { stepped: kind, bezier }[kind];
								return { time: start, ...fieldsOf(values.slice(0, count).map((it) => it * size)), curve };
							});
							return [name, written];
						}),
					),
				);
		const runs = { seed: 17, numRuns: Number(process.env.FUZZ_RUNS) || 15 };
		fc.assert(
			fc.property(timelines(KINDS.bones), timelines(KINDS.slots), (pole, cloth) => {
				const json = { ...smallRig("4.0"), ik: undefined, animations: { wave: { bones: { pole }, slots: { cloth } } } };
				json.slots[0].color = "80c040e0";
				keeps(JSON.stringify(json), "3.8", 19);
			}),
			runs,
		);
	}, 600_000);

	test("added IK keys keep the flags in force", () => {
		const curve = [0.1, 1, 0.2, 0.2, 0.8, 0, 0.9, 30];
		const aim = [
			{ bendPositive: false, curve },
			{ time: 1, mix: 0.2, softness: 30 },
		];
		expect(
			keeps(rigWith("4.0", { "/animations/wave/ik/aim": aim }), "3.8").json.animations.wave.ik.aim.length,
		).toBeGreaterThan(2);
	});

	test("a constraint waits for a later one that 3.8 would let undo it", () => {
		const mixes = { mixRotate: 0, mixScaleX: 0, mixShearY: 0 };
		const { json, sideEffects } = keeps(
			rigWith("4.0", {
				"/bones/5": { name: "peg", parent: "pole", y: 20 },
				"/ik": [],
				"/transform": [
					{ name: "inner", bones: ["tip"], target: "peg", ...mixes, mixX: 0.5 },
					{ name: "outer", order: 1, bones: ["pole"], target: "goal", ...mixes, mixX: 0.5 },
				],
			}),
			"3.8",
		);
		expect([json.transform.map(({ order }) => order), sideEffects]).toEqual([[1, 0], []]);
	});

	test("the second bone of a chain is put at a y of 0 while that may stretch", () => {
		const aim = [{ time: 0.2, stretch: true }, { time: 1 }];
		const { json } = keeps(rigWith("4.0", { "/bones/2/y": 5, "/animations/wave/ik/aim": aim }), "3.8");
		expect(json.animations.wave.bones.tip.translate).toEqual([{ time: 0.2, y: -5, curve: "stepped" }, { time: 1 }]);
	});
});

describe("sequences", () => {
	const SPARK = "/animations/wave/attachments/default/fx/spark/sequence";
	const looping = [{ mode: "loop", delay: 0.07 }, { time: 1 }];

	test("of several skins under one key each keep their own pace, beside a skin that has none", () => {
		const spark = (more) => ({ fx: { spark: { width: 9, height: 9, ...more } } });
		keeps(
			rigWith("4.1", {
				[SPARK]: looping,
				"/skins/1/attachments": spark({ path: "snow", sequence: { count: 3, setup: 2 } }),
				"/skins/2": { name: "__proto__", attachments: spark({}) },
				"/animations/wave/attachments/winter/fx/spark/sequence": [{ time: 0.2, mode: "pingpong", delay: 0.11 }],
			}),
			"4.0",
		);
	});

	test("on a link with deform keys of its own keep those on every frame", () => {
		const torn = { sequence: looping, deform: [{}, { time: 1, vertices: [30, 9] }] };
		keeps(
			rigWith("4.1", {
				"/skins/0/attachments/cloth/torn": {
					type: "linkedmesh",
					parent: "flag",
					timelines: false,
					sequence: { count: 2 },
				},
				"/slots/0/attachment": '"torn"',
				"/animations/wave/attachments/default/cloth": { torn },
			}),
			"4.0",
		);
	});

	test("that would need too many keys are refused", () => {
		const text = rigWith("4.1", { [SPARK]: [{ mode: "loop", delay: 0.001 }, { time: 900 }] });
		expect(attempt(text, { kind: "downgrade", to: "4.0" }).refusal).toMatch(/at most 500000 keys/);
	});
});

describe("from 4.3", () => {
	test("an additive shear is listed when its mix only passes between off and full", () => {
		const properties = { shearY: { to: { shearY: {} } } };
		const lean = { type: "transform", name: "lean", bones: ["tip"], source: "goal", additive: true, properties };
		const text = newRig([lean], { "/animations": { go: { transform: { lean: [{ mixShearY: 0 }, { time: 1 }] } } } });
		expect(down(text, "4.2").sideEffects.join("\n")).toMatch(/adds another shear/);
	});

	const follow = (more) => ({ type: "transform", name: "follow", bones: ["pole"], source: "goal", ...more });
	const moving = {
		"/animations/wave/bones/goal": {
			rotate: [{}, { time: 1, value: 70 }],
			translate: [{}, { time: 1, x: 40, y: 9 }],
			scale: [{}, { time: 1, x: 2 }],
		},
	};
	const local = { localSource: true, localTarget: true };
	const itself = (name, to = {}, offset = undefined) => ({ [name]: { offset, to: { [name]: to } } });

	test.each([
		["drives y alone", { properties: itself("y"), mixY: 0.5 }],
		["offsets an angle", { properties: itself("rotate", { offset: 25 }, 5) }],
		[
			"scales what it adds",
			{
				...local,
				additive: true,
				properties: { ...itself("x", { scale: -2, offset: 7 }, 3), ...itself("scaleX", { scale: 0.5, offset: 0.3 }) },
			},
		],
		["reads a world position under a fixed root", { localTarget: true, properties: itself("x") }],
	])("a transform constraint that %s is written with mixes and offsets", (_, settings) => {
		const keys = [{ mixRotate: 0.2, mixX: 0.3, curve: Array(6).fill([0.3, 0.5, 0.6, 0.9]).flat() }, { time: 1 }];
		const text = newRig([follow(settings)], { ...moving, "/animations/wave/transform/follow": keys });
		expect(keeps(text, "4.2").sideEffects).toEqual([]);
	});

	test("a link with another count of frames than its source keeps its own", () => {
		const cloth = "/skins/0/attachments/cloth";
		const changes = {
			[`${cloth}/flag/sequence`]: { count: 4 },
			[`${cloth}/torn/sequence`]: { count: 2 },
			"/slots/0/attachment": '"torn"',
			"/animations/wave/attachments/default/cloth/flag/sequence": [{ mode: "loop", delay: 0.1 }, { time: 1 }],
		};
		for (const to of ["4.2", "4.0"]) keeps(newRig([], changes), to);
	});

	test("a sound's key is given the volume and balance that it took from its event", () => {
		const text = newRig([], {
			"/events/clap": { audio: "a.ogg", volume: 0.5, balance: -1 },
			"/animations/wave/events": [{ name: "clap" }],
		});
		expect(down(text, "4.2").json.animations.wave.events).toEqual([{ name: "clap", volume: 0.5, balance: -1 }]);
	});
});

test("an animation lasts as long as before when its last key is dropped", () => {
	const physics = { "/physics": [{ name: "sway", order: 1, bone: "tip", rotate: 1 }] };
	const wind = { sway: { wind: [{ time: 2, value: 1 }] } };
	keeps(rigWith("4.2", { ...physics, "/animations/wave/physics": wind, "/animations/rest/physics": wind }), "4.1");
});

test("two-bone IK that did nothing in 4.2 does not begin to", () => {
	expect(keeps(rigWith("4.2", { "/bones/2/inherit": '"noScale"' }), "4.1").sideEffects).toEqual([
		expect.stringMatching(/"aim" is dropped/),
	]);
});
