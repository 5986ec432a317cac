import { describe, expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { clipOf, copyOffers } from "../../../core/refactor/copy/clip";
import { smallRigWith } from "../../support/small-rig";
import { pasting, refusalOf, tryCopyToNewExport } from "./copy-trials";
import { attempt, documentOf, edit, everything, expectSamePoses, furthest, namedPose, play } from "./judge";

const WAVE = "/animations/wave";
const TURNS = [{ value: 5 }, { time: 1, value: 40, curve: [1.2, 40, 1.5, -10] }, { time: 2, value: -10 }, { time: 3 }];
const SOURCE = smallRigWith({
	[`${WAVE}/bones`]: { pole: { rotate: TURNS }, tip: { translate: [{ time: 1, x: 4 }] } },
});
const EMPTY = smallRigWith({});
const wave = { animations: ["wave"] };
const paste = (target, source, fields = {}) => edit(target, pasting(source, { ...wave, ...fields }));
const renamed = (text, from, to) => text.replaceAll(JSON.stringify(from), JSON.stringify(to));

describe.each(FORMAT_VERSIONS)("the %s rig that uses everything", (version) => {
	test("poses as meant once its animations are copied onto a new export", () => {
		const { sideEffects } = tryCopyToNewExport(everything(version), FORMAT_VERSIONS.indexOf(version));
		expect(sideEffects).toEqual([]);
	});

	test("is left as it is by its own animations, whole or as a span", () => {
		const text = everything(version);
		expect(attempt(text, pasting(text))).toMatchObject({ edits: [], sideEffects: [] });
		expectSamePoses(play(text), play(edit(text, pasting(text, { from: 0.3, to: 1 })).text));
	});
});

test("a span keeps an ease that overshoots", () => {
	const rig = JSON.parse(everything("3.8"));
	rig.animations.bones.bones.body.rotate[2].c4 = 2.5;
	const text = JSON.stringify(rig);
	const { json } = edit(text, pasting(text, { animations: ["bones"], from: 0.3, to: 1 }));
	expect(json.animations.bones.bones.body.rotate[2].c4).toBe(2.5);
});

test.each([
	["3.8", "4.2"],
	["4.0", "4.3"],
])("animations of %s pose as meant on a new export in %s", (from, to) => {
	tryCopyToNewExport(everything(from), 7, edit(everything(from), { kind: "upgrade", to }).text);
});

test("a newer source is downgraded, and only what the copied keys lose is told", () => {
	const source = everything("4.3");
	const target = edit(source, { kind: "downgrade", to: "4.2" });
	const pasted = (name) => edit(target.text, pasting(source, { animations: [name], as: "copy" }));
	expect(pasted("slots").sideEffects).toEqual([]);
	expect(pasted("slots").json.animations.copy).toEqual(target.json.animations.slots);
	expect(pasted("sliders").sideEffects).toEqual([expect.stringMatching(/^4.2 has no slider.*"blend"/)]);
	expect(refusalOf(target.text, source, { animations: ["sliders"], strict: true })).toMatch(/no slider/);
});

test.each([
	["tabs and CRLF", (text) => text.replaceAll("\n", "\r\n")],
	["no white space", (text) => JSON.stringify(JSON.parse(text))],
])("a target with %s keeps its bytes, and the copy takes its layout", (_, layOut) => {
	const target = layOut(EMPTY);
	const { edits, json } = paste(target, SOURCE, { as: "__proto__" });
	expect(Object.getOwnPropertyDescriptor(json.animations, "__proto__").value).toEqual(
		JSON.parse(SOURCE).animations.wave,
	);
	expect(edits).toEqual([{ start: edits[0].end, end: edits[0].end, text: expect.any(String) }]);
	expect(edits[0].text).not.toMatch(target.includes("\n") ? /[^\r]\n/ : /\s/);
});

describe("a part with no counterpart", () => {
	const target = renamed(EMPTY, "pole", "Pole_");

	test("is left out, and listed with the nearest name", () => {
		const { json, sideEffects } = paste(target, SOURCE, { as: "new" });
		expect(Object.keys(json.animations.new.bones)).toEqual(["tip"]);
		expect(sideEffects).toEqual(['Left out: Bone "pole" has no counterpart. The nearest is "Pole_".']);
		expect(refusalOf(target, SOURCE, { ...wave, strict: true })).toMatch(/^Some keys cannot be copied.*"Pole_"/);
	});

	test("can be mapped, or left out on purpose", () => {
		const mapped = paste(target, SOURCE, { as: "new", map: [{ from: "pole", to: "Pole_" }] });
		expect([mapped.json.animations.new.bones.Pole_, mapped.sideEffects]).toEqual([{ rotate: TURNS }, []]);
		expect(paste(target, SOURCE, { as: "new", map: [{ from: "pole", to: null }], strict: true }).sideEffects).toEqual(
			[],
		);
	});

	test("that is mapped takes the place of one that only has the name", () => {
		const source = smallRigWith({ [`${WAVE}/bones`]: { pole: { rotate: TURNS }, tip: { rotate: [{ value: 1 }] } } });
		const { json, sideEffects } = paste(EMPTY, source, { as: "new", map: [{ kind: "bone", from: "pole", to: "tip" }] });
		expect(json.animations.new.bones).toEqual({ tip: { rotate: TURNS } });
		expect(sideEffects).toEqual([expect.stringContaining('"tip rotate" gives way to "pole rotate"')]);
	});

	test("is found among slots, attachments, events and constraints too", () => {
		const source = smallRigWith({
			[`${WAVE}/slots/cloth/attachment`]: [{ name: "sail" }, { time: 1, name: "flag" }],
			[`${WAVE}/ik/aim`]: [{ mix: 0.5 }],
			[`${WAVE}/events`]: [{ name: "clap" }],
			[`${WAVE}/drawOrder`]: [{ offsets: [{ slot: "fx", offset: -1 }] }],
		});
		const names = ["sail", "aim", "clap", "fx"];
		const other = names.reduce((text, name) => renamed(text, name, `${name}2`), EMPTY);
		const { json, sideEffects } = paste(other, source, { as: "new" });
		expect(json.animations.new).toEqual({
			slots: { cloth: { attachment: [{ name: null }, { time: 1, name: "flag" }] } },
			drawOrder: [{}],
		});
		expect(sideEffects.map((sentence) => /nearest is "(\w+)2"/.exec(sentence)[1])).toEqual(names);
		const mapped = paste(other, source, { map: names.map((from) => ({ from, to: `${from}2` })) });
		const expected = names.reduce((text, name) => renamed(text, name, `${name}2`), source);
		expect(mapped.json).toEqual(JSON.parse(expected));
	});
});

test("a draw order key follows slots that are in another order", () => {
	const source = smallRigWith({ [`${WAVE}/drawOrder`]: [{ offsets: [{ slot: "cloth", offset: 1 }] }] });
	const json = JSON.parse(EMPTY);
	json.slots.reverse();
	const { text } = paste(JSON.stringify(json), source);
	expect([...namedPose(play(text), ["wave", 0]).slots.keys()]).toEqual(["track", "fx", "cloth"]);
	json.slots.push(json.slots.splice(1, 1)[0]);
	const moved = paste(JSON.stringify(json), source);
	expect([...namedPose(play(moved.text), ["wave", 0]).slots.keys()]).toEqual(["track", "fx", "cloth"]);
});

describe("part of an animation", () => {
	const own = [
		{ value: 1, curve: [0.1, 1, 4, 2] },
		{ time: 5.5, value: 2 },
		{ time: 9, value: 3 },
	];
	const target = smallRigWith({ [`${WAVE}/bones`]: { pole: { rotate: own }, goal: { scale: [{ x: 2 }] } } });

	test("a timeline replaces only its like", () => {
		const { bones } = paste(target, SOURCE, { timelines: ["bones/pole"] }).json.animations.wave;
		expect(bones).toEqual({ pole: { rotate: TURNS }, goal: { scale: [{ x: 2 }] } });
	});

	test("a span replaces the keys where it lands, and its curves move with it", () => {
		const { json, text } = paste(target, SOURCE, { from: 1, to: 2, at: 5 });
		const { pole, tip } = json.animations.wave.bones;
		expect(pole.rotate.map(({ time = 0 }) => time)).toEqual([0, 5, 6, 9]);
		expect(tip.translate).toEqual([{ time: 5, x: 4 }]);
		expect(pole.rotate[1].curve).toEqual([5.2, 40, 5.5, -10]);
		const turnAt = (rig, time) => rig.data.findAnimation("wave").timelines[0].getCurveValue(time);
		for (const time of [1, 1.3, 1.8, 2])
			expect(turnAt(play(text), time + 4)).toBeCloseTo(turnAt(play(SOURCE), time), 2);
	});

	test("sequence keys keep the delays that they inherited", () => {
		const sequence = (...keys) => smallRigWith({ [`${WAVE}/attachments/default/fx/spark/sequence`]: keys });
		const loop = (time, delay?) => ({ time, mode: "loop", delay });
		const end = { time: 9, index: 1 };
		const into = sequence(loop(0, 0.25), loop(4), end);
		const { json } = paste(into, sequence(loop(0, 0.1), loop(1), end), { from: 1, to: 1, at: 2 });
		const keys = json.animations.wave.attachments.default.fx.spark.sequence;
		expect(keys.map(({ delay }) => delay)).toEqual([0.25, 0.1, 0.25, undefined]);
	});

	test("the selection tells what to copy, and the copy is an intent", () => {
		const { rig } = documentOf(SOURCE);
		const start = SOURCE.indexOf('"time":1,"value":40');
		const [first] = copyOffers(rig, { start, end: SOURCE.indexOf('"value":-10') });
		expect(first.label).toBe("2 keys of pole rotate, from 1 s to 2 s");
		const { json } = edit(EMPTY, JSON.parse(JSON.stringify(clipOf(rig, first.keys))));
		expect(json.animations.wave).toEqual({ bones: { pole: { rotate: TURNS.slice(1, 3) } } });
		expect(copyOffers(rig, { start, end: start })[0].label).toBe('Animation "wave"');
	});
});

describe("deform keys", () => {
	const FLAG = { skin: "default", slot: "cloth", key: "flag" };
	const flagIn = (text, skin = "default") => namedPose(play(text), ["rest", 0.5, skin]).slots.get("cloth").vertices;
	const rest = { animations: ["rest"] };

	test.each(["flag", "sail"])("are interpolated, with a notice, where %s has gained a vertex", (key) => {
		const deform = [{ time: 0.5, offset: 2, vertices: [4, 9, -3, 2, 7] }];
		const source = smallRigWith({
			"/slots/0/attachment": JSON.stringify(key),
			"/animations/rest": {
				attachments: { default: { cloth: { [key]: { deform } } } },
				bones: { goal: { translate: [{ x: 30 }] } },
			},
		});
		const meant = edit(source, {
			kind: "addVertex",
			mesh: { ...FLAG, key },
			between: [0, 1, 2],
			shares: [1, 2, 3],
		}).text;
		const { text, sideEffects } = edit(meant, pasting(source, { ...rest, as: "copy" }));
		expect(sideEffects).toEqual([
			`The deform keys of mesh "${key}" are interpolated: 1 vertex is new, moved or reweighted.`,
		]);
		expect(furthest(namedPose(play(text), ["copy", 0.5]).slots.get("cloth").vertices, flagIn(meant))).toBeLessThan(
			0.01,
		);
	});

	test("move a mesh that has been weighted to a turned bone as they did before", () => {
		const turned = { "/bones/2/rotation": 90, "/ik": [] };
		const weights = [
			[1, 1, 0, -20, 1],
			[2, 1, 100, -20, 0.5, 2, -20, -40, 0.5],
			[1, 2, 20, -40, 1],
			[1, 1, 0, 20, 1],
		];
		const target = smallRigWith({
			...turned,
			"/skins/0/attachments/cloth/flag/vertices": weights.flat(),
			"/animations/rest": {},
		});
		const source = smallRigWith(turned);
		expect(furthest(flagIn(edit(target, pasting(source, rest)).text), flagIn(source))).toBeLessThan(0.01);
	});

	test("are exact on a mesh that was only rounded another way", () => {
		const mesh = (u, x) => ({
			"/skins/0/attachments/cloth/flag/uvs": [0, 0.1, u, 0.1, u, 0, 0, 0],
			"/skins/0/attachments/cloth/flag/vertices": [0, -20, x, -20, x, 20, 0, 20],
		});
		const source = smallRigWith(mesh(0.05004, 100.01));
		const { json, sideEffects } = edit(smallRigWith({ ...mesh(0.05, 100), "/animations": {} }), pasting(source, rest));
		expect(json.animations.rest).toEqual(JSON.parse(source).animations.rest);
		expect(sideEffects).toEqual([]);
	});

	test("tell the two sides of a seam apart", () => {
		const mesh = (order) => ({
			type: "mesh",
			uvs: order.flatMap(
				(old) =>
					[
						[0, 0],
						[0.5, 0],
						[0.5, 1],
						[0.5, 0],
						[0.5, 1],
						[1, 1],
					][old],
			),
			vertices: order.flatMap(
				(old) =>
					[
						[0, 0],
						[50, 0],
						[50, 90],
						[50, 0],
						[50, 90],
						[100, 90],
					][old],
			),
			triangles: [0, 1, 2, 3, 5, 4].map((old) => order.indexOf(old)),
		});
		const [source, target] = [
			[0, 1, 2, 3, 4, 5],
			[0, 3, 4, 1, 2, 5],
		].map((order) => smallRigWith({ "/skins/0/attachments/cloth/flag": mesh(order) }));
		const { deform } = edit(target, pasting(source, rest)).json.animations.rest.attachments.default.cloth.flag;
		expect(deform).toEqual([{ time: 0.5, offset: 6, vertices: [4, 9] }]);
	});

	test.each(["3.8", "4.3"])("are copied to another skin's mesh in %s", (version) => {
		const own = {
			type: "mesh",
			uvs: [1, 1, 1, 0, 0, 0, 0, 1],
			triangles: [0, 1, 2, 2, 3, 0],
			vertices: [100, -20, 100, 20, 0, 20, 0, -20],
		};
		const before = smallRigWith({ "/skins/1/attachments": { cloth: { flag: own } } }, version);
		const { text, sideEffects } = edit(before, { kind: "copyDeform", from: FLAG, to: { ...FLAG, skin: "winter" } });
		const usual = flagIn(text);
		expect(furthest(flagIn(text, "winter"), [...usual.slice(2), ...usual.slice(0, 2)])).toBeLessThan(0.001);
		expect(sideEffects).toEqual([]);
		expect(attempt(before, { kind: "copyDeform", from: FLAG, to: { ...FLAG, key: "torn" } }).refusal).toMatch(
			/follows "flag"/,
		);
	});

	test("are left out where the mesh has become a region", () => {
		const target = smallRigWith({
			"/skins/0/attachments/cloth": { flag: { width: 9, height: 9 } },
			"/animations/rest": {},
		});
		expect(refusalOf(target, EMPTY, rest)).toBe(
			'None of the keys has a place in this rig. Region "flag" has no vertices for its deform keys.',
		);
	});
});

test.each([
	[{ source: "[1]" }, /^In the source: This text is not the JSON of a Spine skeleton/],
	[{ source: SOURCE.slice(0, -9) }, /^In the source: Fix the problem at line/],
	[{ source: SOURCE.replace('"time":3', '"time":"3"') }, /^In the source: Fix the problem at line/],
	[{ animations: ["wvae"] }, /no animation "wvae". Did you mean "wave"/],
	[{ timelines: ["bones/pole/rotat"] }, /Did you mean "bones\/pole\/rotate"/],
	[{ from: 2, to: 1 }, /ends before it starts/],
	[{ from: 7 }, /no keys to paste/],
	[{ animations: ["wave", "rest"], as: "both" }, /one animation at a time/],
	[{ map: [{ from: "pole", to: "tpi" }] }, /the target has no bone "tpi". Did you mean "tip"/],
	[{ map: [{ kind: "slot", from: "pole", to: "fx" }] }, /the source has no slot "pole"/],
])("refusal %#", (fields, reason) => {
	expect(refusalOf(EMPTY, SOURCE, { ...wave, ...fields })).toMatch(reason);
});
