import { expect, test } from "vitest";
import { DRAW_ORDER, FLAG, POLE_TIMELINES, RAIL, SAIL } from "../../../core/rules/example-places";
import { smallRig } from "../../support/small-rig";
import { fixed, found } from "./problems";

const SWAY = { name: "sway", order: 1, bone: "tip", rotate: 1 };
const COPY = { type: "transform", name: "copy", bones: ["tip"], source: "goal" };
const { slots } = smallRig();
const SWAP = [
	{
		offsets: [
			{ slot: "cloth", offset: 1 },
			{ slot: "fx", offset: -1 },
		],
	},
];

test.each([
	["4.2", { "/bones/1/x": "null" }, "error wrong-type null"],
	["4.2", { "/bones/1/skin": '"false"' }, 'error wrong-type "false"'],
	["4.2", { "/bones/1/inherit": '"noRotation"' }, 'error unknown-value "noRotation"'],
	["4.2", { "/bones/1/transform": '"noScale"' }, 'error other-version-field "transform"'],
	["4.1", { "/bones/1/inherit": '"noScale"' }, 'error other-version-field "inherit"'],
	["4.2", { "/bones/2/parent": '"pol"' }, 'error unknown-bone "pol"'],
	["4.2", { "/bones/3": '{ "parent": "root" }' }, 'error missing-field { "parent": "root" }'],
	["4.2", { "/bones/3": '{ "nmae": "goal" }' }, 'error missing-field "nmae"'],
	["4.2", { "/slots/0/color": '"red"' }, 'error invalid-color "red"'],
	["4.2", { "/slots/0/color": "16777215" }, "error wrong-type 16777215"],
	["4.2", { "/slots/0/blend": '"add"' }, 'error unknown-value "add"'],
	["4.2", { "/ik/0/order": "1" }, "error constraint-never-runs 1"],
	["4.2", { "/ik/0/bones": "[]" }, "error invalid-ik-chain []"],
	["4.2", { "/ik/0/bones": '["root"]' }, 'error invalid-ik-chain "root"'],
	["4.2", { "/ik/0/skin": "true" }, "warning listed-in-no-skin true"],
	["4.3", { "/constraints/0/type": '"IK"' }, 'error unknown-type "IK"'],
	["4.3", { "/constraints/0/uniform": "true" }, 'error other-version-field "uniform"'],
	[
		"4.3",
		{ "/constraints/2": { ...COPY, properties: { y: { to: { y: {} } } } } },
		'warning constraint-has-no-effect "y"',
	],
	["4.3", { "/constraints/2": { ...COPY, properties: { z: {}, x: { to: { x: {} } } } } }, 'error unknown-field "z"'],
	["4.2", { "/physics/0": { ...SWAY, mass: 0 } }, "error invalid-physics-setting 0"],
	["4.2", { "/physics/0": SWAY, "/animations/wave/physics/sway/mass": "[{}]" }, "error invalid-physics-setting {}"],
	["4.2", { [`${FLAG}/triangles`]: "[0, 1, 2, 3]" }, "error invalid-triangles [0, 1, 2, 3]"],
	["4.2", { [`${FLAG}/triangles`]: "[0, 1, 2.5, 2, 3, 9]" }, "error invalid-triangles 2.5"],
	["4.2", { [`${FLAG}/triangles`]: "[0, 1, 2, 2, 3, 2.0, 0, 0.0, 1]" }, "error invalid-triangles 2.0"],
	["4.2", { [`${FLAG}/edges`]: "[0, 6, 8, 10]" }, "warning invalid-hull 8"],
	["4.2", { [`${FLAG}/uvs`]: "[0, 1.001, 1, 1, 1, -0.002, 0, 2]" }, "warning uv-outside-image -0.002"],
	["4.2", { [`${FLAG}/vertices`]: "[1e8, 0, 0]" }, "error vertices-do-not-fit [1e8, 0, 0]"],
	["4.2", { [`${SAIL}/vertices/1`]: '"pole"' }, 'error wrong-type "pole"'],
	[
		"4.3",
		{ "/skins/0/attachments/cloth/torn": '{ "type": "linkedmesh", "parent": "flag" }' },
		'error other-version-field "parent"',
	],
	["4.2", { [`${RAIL}/constantSpeed`]: false, [`${RAIL}/lengths`]: "[90]" }, "error stale-path-lengths [90]"],
	["4.2", { [`${RAIL}/constantSpeed`]: false, [`${RAIL}/lengths`]: "[40, 80]" }, "hint stale-path-lengths [40, 80]"],
	[
		"4.2",
		{ "/skins/1/cloth": {}, "/skins/1/fx": {}, "/slots/0/attachment": '"cape"' },
		'error other-version-layout "cloth"',
	],
	["4.0", { "/bones/0/scaleY": 0 }, "error zero-scale-above 0"],
	["4.0", { "/bones/0/scaleY": 0, "/ik/0/mix": 0 }, "hint zero-scale-above 0"],
	["4.2", { "/animations/wave/bone": "{}" }, 'error unknown-field "bone"'],
	["4.2", { "/animations/wave/note": "1" }, 'warning unknown-field "note"'],
	["4.2", { [`${POLE_TIMELINES}/translateX`]: "[{}]" }, 'error unknown-timeline "translateX"'],
	["4.2", { "/animations/wave/slots/cloth/rgba": "[{}]" }, "error missing-field {}"],
	["4.2", { "/animations/wave/slots/cloth/rgba": "[]" }, "error empty-timeline []"],
	["3.8", { [`${POLE_TIMELINES}/rotate`]: "[]" }, "error empty-timeline []"],
	["3.8", { [`${POLE_TIMELINES}/rotate`]: '[{"curve":[0,0,1,1]},{"time":1}]' }, "error other-version-curve [0,0,1,1]"],
	["4.2", { "/animations/wave/slots/cloth/attachment": '[{ "name": "spark" }]' }, 'error unknown-attachment "spark"'],
	["4.2", { [`${DRAW_ORDER}/0/offsets`]: '[{"slot":"fx"}]' }, 'error missing-field {"slot":"fx"}'],
	["4.2", { [DRAW_ORDER]: SWAP, [`${DRAW_ORDER}/0/offsets/1/offset`]: "0" }, "error draw-order-has-hole 0"],
	[
		"4.2",
		{ [DRAW_ORDER]: SWAP, "/slots": [slots[1], slots[0], slots[2]], [`${DRAW_ORDER}/0/offsets/1/offset`]: 1 },
		'error draw-order-unsorted {"slot":"fx","offset":1}',
	],
	[
		"4.3",
		{
			"/animations/wave/drawOrderFolder/0": { slots: ["track", "fx", "cloth"], keys: SWAP },
			"/animations/wave/drawOrderFolder/0/keys/0/offsets/0/offset": 0,
		},
		'error draw-order-unsorted {"slot":"fx","offset":-1}',
	],
	["4.2", { "/skeleton/spine": '"4.4.1"', "/bones/1/future": 1 }, 'warning unsupported-version "4.4.1"'],
])("in %s, %j is one problem", (version, changes, expected) => {
	expect(found(changes, version)).toEqual([expected]);
});

test.each([
	["4.2", { "/bones/0/color": '"#ff8800"', "/skeleton/audio": "null", "/bones/1/visible": false }],
	["4.2", { "/animations/wave/events": [{ name: "clap" }, { name: "clap" }] }],
	["4.2", { "/physics/0": SWAY, "/animations/wave/physics/": { reset: [{}] } }],
	["4.2", { "/animations/wave/slots/cloth/attachment": [{ name: null }, { time: 1 }] }],
	["4.2", { [`${SAIL}/vertices/9`]: 1.25, [`${SAIL}/vertices/13`]: -0.25, [`${SAIL}/vertices/0`]: "1.0" }],
	["4.2", { "/transform/0": { name: "aim", order: 1, bones: ["tip"], target: "goal", mixX: -2 } }],
	["4.2", { "/bones/5": { name: "__proto__", parent: "root" }, "/animations/wave/bones/__proto__/rotate": [{}] }],
	["3.8", { [`${POLE_TIMELINES}/rotate`]: [{ curve: 0 }, { time: 1 }], "/animations/wave/draworder": [{}] }],
])("in %s, %j is legitimate", (version, changes) => {
	expect(found(changes, version)).toEqual([]);
});

test("a 3.8 curve is rewritten for each channel, in seconds and values", () => {
	const at = `${POLE_TIMELINES}/translate`;
	const keys = '[ { "time": 1, "x": 10, "curve": 0.25, "c3": 0.75 }, { "time": 3, "x": 30, "y": -8 } ]';
	expect(fixed({ [at]: keys }, `${at}/0`)).toBe(
		'{ "time": 1, "x": 10, "curve": [ 1.5, 10, 2.5, 30, 1.5, 0, 2.5, -8 ] }',
	);
});

test("skins by name become an array", () => {
	const changes = { "/slots": [], "/animations": {}, "/bones/4/skin": false, "/skins": '{ "default": {} }' };
	expect(fixed(changes, "/skins", "3.8")).toBe('[ { "name": "default", "attachments": {} } ]');
});

test("a mesh with no type is one problem", () => {
	const { type, ...untyped } = smallRig().skins[0].attachments.cloth.flag;
	expect(JSON.parse(fixed({ [FLAG]: untyped }, FLAG)).type).toBe(type);
});
