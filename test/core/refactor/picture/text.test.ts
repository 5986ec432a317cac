import { describe, expect, test } from "vitest";
import { RigDocument } from "../../../../core/document/rig-document";
import { describeCurves } from "../../../../core/refactor/picture/key-curves";
import { poseDistance } from "../../../runtime/official";
import { attempt, edit, play } from "../judge";

const SETUP = `"bones": [ { "name": "root" }, { "name": "arm", "parent": "root", "x": 10, "color": "ff0000ff" } ],
"slots": [ { "name": "a", "bone": "arm", "attachment": "m" }, { "name": "b", "bone": "arm" }, { "name": "c", "bone": "arm" } ],
"skins": [ { "name": "default", "attachments": { "a": {
	"m": { "type": "mesh", "uvs": [ 0, 0, 1, 0, 0, 1 ], "triangles": [ 0, 1, 2 ], "vertices": [ 0, 0, 9, 0, 0, 9 ], "hull": 3 },
	"link": { "type": "linkedmesh", "parent": "m" },
	"r": { "width": 1, "height": 1 SEQUENCE }
} } } ]`;

function rigWith(animation: string, version = "4.2") {
	const setup = SETUP.replace(" SEQUENCE", version === "4.2" ? ', "sequence": { "count": 4 }' : "");
	return `{\n"skeleton": { "spine": "${version}.20" },\n${setup},\n"animations": {\n\t"go": ${animation}\n}\n}`;
}

/** The animation's text after an edit, which must have left all the rest alone. */
function after(animation: string, intent, version?: string) {
	const [head, tail] = rigWith("§", version).split("§");
	const { text } = edit(rigWith(animation, version), intent);
	expect([text.slice(0, head.length), text.slice(-tail.length)]).toEqual([head, tail]);
	return text.slice(head.length, -tail.length);
}

/** The keys of the one timeline that `wrap` puts them in, after an edit. */
function keysAfter(wrap: (keys: string) => string, keys: string, intent, version?: string) {
	const [head, tail] = wrap("§").split("§");
	return after(wrap(keys), intent, version).slice(head.length, -tail.length);
}

const rotate = (keys: string) => `{ "bones": { "arm": { "rotate": [ ${keys} ] } } }`;
const deform = (keys: string) => `{ "attachments": { "default": { "a": { "m": { "deform": [ ${keys} ] } } } } }`;
const sequence = (keys: string) => `{ "attachments": { "default": { "a": { "r": { "sequence": [ ${keys} ] } } } } }`;
const drawOrder = (keys: string) => `{ "drawOrder": [ ${keys} ] }`;
const ROTATE = "/animations/go/bones/arm/rotate";

const UPRIGHT = { a: 1, b: 0, c: 0, d: 1 };
const pose = [UPRIGHT, UPRIGHT];
const at = (time: number) => ({ animation: "go", time });
const drag = (time: number, vertex: number, x: number, y: number, key = "m") => ({
	kind: "dragVertices",
	at: at(time),
	attachment: { skin: "default", slot: "a", key },
	vertices: [vertex],
	by: { x, y },
	pose,
});
const move = (key: string, time: number, copy = false) => ({ kind: "moveKeys", moves: [{ key, time }], copy });
const turn = (time: number, degrees: number) => ({
	kind: "dragBone",
	at: at(time),
	bone: "arm",
	change: { rotate: degrees },
	pose,
});

test.each([0.2, 0.20000004])(
	"a drag at %s goes into a key that is a hair away, and leaves no curve of no length",
	(time) => {
		const keys = '{ "curve": [ 0.1, 0, 0.1, 0 ] }, { "time": 0.20000002, "curve": [ 0.5, 0, 0.5, 0 ] }, { "time": 1 }';
		const { json, text } = edit(rigWith(rotate(keys)), turn(time, 30));
		expect(json.animations.go.bones.arm.rotate).toMatchObject([{}, { time: 0.20000002, value: 30 }, { time: 1 }]);
		expect(play(text).pose("go", time).bones[1].c).toBeCloseTo(0.5);
	},
);

test("a key that is moved to a hair before another loses its curve, which would play as NaN", () => {
	const keys = '{ "value": 30, "curve": [ 0.1, 30, 0.1, 0 ] }, { "time": 0.20000002 }';
	const { text } = edit(rigWith(rotate(keys)), move(`${ROTATE}/0`, 0.2));
	expect(play(text).pose("go", 0.2).bones[1].c).toBeCloseTo(0.5);
});

test("a curve between two keys at one time goes when its key becomes the last", () => {
	const keys = '{}, { "time": 1, "curve": [ 1, 5, 1, 5 ] }, { "time": 1, "value": 9 }';
	expect(keysAfter(rotate, keys, { kind: "deleteKeys", keys: [`${ROTATE}/2`] })).toBe('{}, { "time": 1 }');
});

describe("an ease that overshoots", () => {
	const DEFORM = "/animations/go/attachments/default/a/m/deform";
	const keys = '{ "curve": [ 0.25, 0, 0.75, 2.5 ] }, { "time": 1, "vertices": [ 4 ] }';
	const heightsAfter = (intent) =>
		JSON.parse(`[${keysAfter(deform, keys, intent)}]`).flatMap(({ curve }) => (curve ? [curve[1], curve[3]] : []));

	test("keeps its height when a key is moved or copied", () => {
		expect(heightsAfter(move(`${DEFORM}/1`, 2))).toEqual([0, 2.5]);
		expect(heightsAfter(move(`${DEFORM}/0`, 0.5, true))).toEqual([0, 2.5, 0, 2.5]);
	});

	test("is held to what `check` lets pass when an edit makes it", () => {
		expect(heightsAfter({ kind: "setCurve", key: `${DEFORM}/0`, curve: [0.25, -4, 0.75, 5] })).toEqual([-1, 2]);
		expect(Math.max(...heightsAfter(drag(0.1, 0, 1, 0)))).toBe(2);
	});
});

describe("a dragged vertex", () => {
	test.each([
		["has its zeros trimmed into the offset", "{}", drag(0, 1, 0, 5), '{ "offset": 3, "vertices": [ 5 ] }'],
		[
			"leaves other numbers as spelt",
			'{ "vertices": [ 3.0E-4, 1.50 ] }',
			drag(0, 1, 2, 0),
			'{ "vertices": [ 3.0E-4, 1.50, 2 ] }',
		],
		["goes back to no run at all", '{ "offset": 2, "vertices": [ 4 ] }', drag(0, 1, -4, 0), "{}"],
		[
			"finds a key by its float32 time",
			'{ "time": 0.033333335 }',
			drag(1 / 30, 0, 1, 0),
			'{ "time": 0.033333335, "vertices": [ 1 ] }',
		],
		["of a link is keyed on its source", "{}", drag(0, 0, 1, 0, "link"), '{ "vertices": [ 1 ] }'],
		[
			"inside a step holds to the next key",
			'{ "curve": "stepped" }, { "time": 1 }',
			drag(0.5, 0, 1, 0),
			'{ "curve": "stepped" }, { "time": 0.5, "vertices": [ 1 ], "curve": "stepped" }, { "time": 1 }',
		],
	])("%s", (_, keys, intent, wanted) => expect(keysAfter(deform, keys, intent)).toBe(wanted));

	test("makes its timeline in the file's own layout", () => {
		const lines = [
			"{",
			'\t\t"deform": {',
			'\t\t\t"default": {',
			'\t\t\t\t"a": {',
			'\t\t\t\t\t"m": [',
			"\t\t\t\t\t\t{",
			'\t\t\t\t\t\t\t"vertices": [ 1 ]',
			"\t\t\t\t\t\t}",
			"\t\t\t\t\t]",
			"\t\t\t\t}",
			"\t\t\t}",
			"\t\t}",
			"\t}",
		];
		expect(after("{}", drag(0, 0, 1, 0), "4.0")).toBe(lines.join("\n"));
		const crlf = edit(rigWith("{}").replaceAll("\n", "\r\n"), drag(0, 0, 1, 0)).text;
		expect(crlf).toBe(edit(rigWith("{}"), drag(0, 0, 1, 0)).text.replaceAll("\n", "\r\n"));
		const minified = edit(JSON.stringify(JSON.parse(rigWith(rotate("{}")))), drag(1, 2, 1, 1));
		expect(minified.text).toBe(JSON.stringify(minified.json));
	});
});

describe("a key that moves", () => {
	const EASED =
		'{ "curve": [ 0.25, 0, 0.75, 10 ] }, { "time": 1, "value": 10, "curve": [ 1.5, 10, 1.5, 30 ] }, { "time": 2, "value": 30 }';

	test.each([
		[
			"takes its own and its neighbour's handles along",
			move(`${ROTATE}/1`, 0.5),
			'{ "curve": [ 0.125, 0, 0.375, 10 ] }, { "time": 0.5, "value": 10, "curve": [ 1.25, 10, 1.25, 30 ] }, { "time": 2, "value": 30 }',
		],
		[
			"gains a time, and loses a curve that leads nowhere",
			move(`${ROTATE}/0`, 3),
			'{ "time": 1, "value": 10, "curve": [ 1.5, 10, 1.5, 30 ] }, { "time": 2, "value": 30 }, { "time": 3 }',
		],
		["replaces the key that it lands on", move(`${ROTATE}/2`, 0), '{ "value": 30 }, { "time": 1, "value": 10 }'],
		[
			"leaves its ease, refitted, to a neighbour when deleted",
			{ kind: "deleteKeys", keys: [`${ROTATE}/1`] },
			'{ "curve": [ 0.5, 0, 1.5, 30 ] }, { "time": 2, "value": 30 }',
		],
		[
			"in value takes the handles along too",
			turn(1, 10),
			'{ "curve": [ 0.25, 0, 0.75, 20 ] }, { "time": 1, "value": 20, "curve": [ 1.5, 20, 1.5, 30 ] }, { "time": 2, "value": 30 }',
		],
	])("%s", (_, intent, wanted) => expect(keysAfter(rotate, EASED, intent)).toBe(wanted));

	test("keeps the delay that each sequence key played with", () => {
		const keys =
			'{ "mode": "loop", "delay": 0.1 }, { "time": 1, "mode": "once" }, { "time": 2, "mode": "loop", "delay": 0.2 }';
		const pointer = "/animations/go/attachments/default/a/r/sequence";
		expect(keysAfter(sequence, keys, { kind: "deleteKeys", keys: [`${pointer}/0`] })).toBe(
			'{ "time": 1, "mode": "once", "delay": 0.1 }, { "time": 2, "mode": "loop", "delay": 0.2 }',
		);
		expect(keysAfter(sequence, keys, move(`${pointer}/1`, 3, true))).toBe(
			`${keys}, { "time": 3, "mode": "once", "delay": 0.1 }`,
		);
	});

	const TWO = '{ "rotate": [ {} ], "scale": [ {} ] }';

	test.each([
		[deform("{}"), ["attachments/default/a/m/deform"], "{}"],
		[
			`{ "bones": { "root": ${TWO}, "arm": ${TWO} } }`,
			["bones/root/rotate", "bones/arm/rotate", "bones/root/scale"],
			'{ "bones": { "arm": { "scale": [ {} ] } } }',
		],
	])(
		"takes its timeline, and whatever is left empty around that, when it was the last",
		(animation, timelines, left) => {
			const keys = timelines.map((it) => `/animations/go/${it}/0`);
			expect(after(animation, { kind: "deleteKeys", keys })).toBe(left);
		},
	);
});

test("a key that is baked into an eased stretch keeps the motion on both sides", () => {
	const text = rigWith(deform('{ "curve": [ 0.6, 0, 0.7, 1 ] }, { "time": 1, "vertices": [ 100 ] }'));
	const baked = edit(text, { kind: "bakeDeform", at: at(0.4), attachment: drag(0, 0, 0, 0).attachment }).text;
	// The runtimes follow ten straight pieces of each curve, and there are now twice as many.
	for (const time of [0.1, 0.3, 0.5, 0.7, 0.9]) {
		expect(poseDistance(play(baked).pose("go", time), play(text).pose("go", time))).toBeLessThan(1);
	}
});

describe("a 3.8 file is edited in its own spelling", () => {
	test("with `angle`, the short way round", () => {
		expect(keysAfter(rotate, '{ "angle": 10 }, { "time": 1, "angle": 350 }', turn(0.25, 1), "3.8")).toBe(
			'{ "angle": 10 }, { "time": 0.25, "angle": 6 }, { "time": 1, "angle": 350 }',
		);
	});

	test("with a curve in fractions", () => {
		const intent = { kind: "setCurve", key: `${ROTATE}/0`, curve: [0.42, 0, 0.58, 1] };
		expect(keysAfter(rotate, '{ "curve": 0.1, "c2": 0.2 }, { "time": 2, "angle": 9 }', intent, "3.8")).toBe(
			'{ "curve": 0.42, "c3": 0.58 }, { "time": 2, "angle": 9 }',
		);
	});

	test("with `draworder` where it has that", () => {
		const intent = { kind: "keyDrawOrder", at: at(0), slot: "a", beside: "b", side: "front" };
		expect(after('{ "draworder": [ {} ] }', intent, "3.8")).toMatch(/^\{ "draworder": \[ \{\s+"offsets"/);
	});
});

test("a bone is keyed on the axis timelines that it has", () => {
	const intent = { kind: "dragBone", at: at(0), bone: "arm", change: { translate: { x: 1, y: 2 } }, pose };
	expect(after('{ "bones": { "arm": { "translatex": [ { "value": 5 } ] } } }', intent)).toBe(
		'{ "bones": { "arm": { "translatex": [ { "value": 6 } ], "translatey": [ { "value": 2 } ] } } }',
	);
});

test("a bone's setup gains fields in the editor's order, and loses those at their default", () => {
	const intent = { kind: "dragBone", bone: "arm", change: { translate: { x: -10, y: 2 } }, pose };
	expect(edit(rigWith("{}"), intent).text).toContain(
		'{ "name": "arm", "parent": "root", "y": 2, "color": "ff0000ff" }',
	);
});

test("a slot that goes back to its place is no longer named", () => {
	const intent = { kind: "keyDrawOrder", at: at(1), slot: "a", beside: "b", side: "behind" };
	expect(keysAfter(drawOrder, '{ "time": 1, "offsets": [ { "slot": "a", "offset": 2 } ] }', intent)).toBe(
		'{ "time": 1 }',
	);
});

test("one channel's handles are set in its own values, and read back", () => {
	const pointer = "/animations/go/bones/arm/translate";
	const text = rigWith('{ "bones": { "arm": { "translate": [ { "time": 1 }, { "time": 4, "x": 3, "y": 6 } ] } } }');
	const edited = edit(text, { kind: "setCurve", key: `${pointer}/0`, curve: [0.5, -4, 1, 9], channel: 1 });
	expect(edited.json.animations.go.bones.arm.translate[0].curve).toEqual([2, 1, 3, 2, 2.5, -4, 4, 9]);
	expect(describeCurves(new RigDocument(edited.text).rig, pointer)).toMatchObject([
		{ kind: "bezier", channels: [{ name: "x" }, { name: "y", from: 0, to: 6, handles: [0.5, -4, 1, 9] }] },
	]);
});

test.each([
	["the timeline is broken", deform('{ "time": 1 }, { "time": 0.5 }'), drag(0, 0, 1, 1), /Fix the problem at line/],
	["the text is not JSON", "{", drag(0, 0, 1, 1), /Fix the problem at line/],
	["the group is of the wrong type", '{ "attachments": [] }', drag(0, 0, 1, 1), /Fix the problem at line/],
	["it is a region", "{}", drag(0, 0, 1, 1, "r"), /has no vertices/],
	["there is no such vertex", "{}", drag(0, 3, 1, 1), /no vertex 3/],
	[
		"the bone is squashed flat",
		"{}",
		{ ...drag(0, 0, 1, 1), pose: [UPRIGHT, { ...UPRIGHT, a: 0 }] },
		/scaled to nothing/,
	],
	["the pose is of another rig", "{}", { ...drag(0, 0, 1, 1), pose: [UPRIGHT] }, /1 bone/],
	["a number is not finite", "{}", drag(0, 0, Number.NaN, 1), /"by.x" must be a finite number/],
	["a key would come before 0", rotate("{}"), move(`${ROTATE}/0`, -1), /"moves.0.time" must be 0 s or later/],
	["the key is gone", rotate("{}"), move(`${ROTATE}/1`, 1), /no key at/],
	["a curve has no next key", rotate("{}"), { kind: "setCurve", key: `${ROTATE}/0`, curve: "stepped" }, /no next/],
])("an edit is refused when %s", (_, animation, intent, reason) => {
	expect(attempt(rigWith(animation), intent).refusal).toMatch(reason);
});
