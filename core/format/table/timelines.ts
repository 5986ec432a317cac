import type { Channel, Field, ListType, NumberType } from "../types";
import {
	COLOR,
	COLOR_WITHOUT_ALPHA,
	DEGREES,
	type FieldOptions,
	field,
	INHERIT_MODE,
	NULL_BUT_IN_CSHARP,
	NUMBER,
	nameOf,
	object,
	SECONDS,
	UNITS,
} from "./building-blocks";
import { PATH_MIXES, PHYSICS_SETTINGS } from "./mixes";

const TIME = field("time", SECONDS, "When the key takes effect.", { default: 0 });

const OLD_HANDLE = { until: "3.8", elsewhere: '"curve" is an array with four numbers for each channel' } as const;

const CURVE: readonly Field[] = [
	field(
		"curve",
		{ kind: "curve" },
		'The way to the next key: "stepped", or x1 of a Bézier in a 0 to 1 box. Linear without.',
		{
			...NULL_BUT_IN_CSHARP,
			until: "3.8",
		},
	),
	field(
		"curve",
		{ kind: "curve" },
		'The way to the next key: "stepped", or x1, y1, x2, y2 of a Bézier for each channel, in seconds and in values. Linear without.',
		{ since: "4.0", nullable: true, engines: { null: [{ csharp: "throws", cpp: "crashes" }] } },
	),
	field("c2", NUMBER, "y1 of the Bézier, as a fraction of the change.", { ...OLD_HANDLE, default: 0 }),
	field("c3", NUMBER, "x2 of the Bézier, as a fraction of the time.", { ...OLD_HANDLE, default: 1 }),
	field("c4", NUMBER, "y2 of the Bézier, as a fraction of the change.", { ...OLD_HANDLE, default: 1 }),
];

/** The keys of a timeline. They take a curve when there are channels for it. */
export function keys(
	name: string,
	fields: readonly Field[],
	channels: readonly Channel[],
	skippedWhenEmpty = true,
): ListType {
	const key = object(`${KEY_NOUNS.get(name) ?? name} key`, [TIME, ...fields, ...(channels.length > 0 ? CURVE : [])]);
	return { kind: "list", item: key, timeline: { name, channels, key, skippedWhenEmpty } };
}

const KEY_NOUNS = new Map([
	["ik", "IK"],
	["events", "event"],
	["drawOrder", "draw order"],
	["drawOrderFolder", "draw order"],
]);

export function channelsOf(...fields: string[]): Channel[] {
	return fields.map((name) => ({ name, field: name }));
}

function timeline(doc: string, type: ListType, options: FieldOptions = {}): Field {
	return field(type.timeline?.name ?? "", type, doc, options);
}

/** A timeline of one number, which 3.8 may have had under another name. */
function single(name: string, type: NumberType, doc: string, initial: number, formerly?: string): ListType {
	const value = field("value", type, doc, { default: initial });
	const fields: Field[] = formerly
		? [
				{ ...value, name: formerly, until: "3.8", renamedTo: "value" },
				{ ...value, since: "4.0" },
			]
		: [value];
	return keys(name, fields, channelsOf("value"));
}

/** A timeline of x and y, and the one for each axis alone. */
function axes(name: string, type: NumberType, doc: (axis: string) => string, initial: number): Field[] {
	const both = ["x", "y"].map((axis) => field(axis, type, doc(axis), { default: initial }));
	const oneAxis = { since: "4.0", elsewhere: `"${name}" keys both axes` } as const;
	return [
		timeline(`Keys the bone's ${name} on both axes.`, keys(name, both, channelsOf("x", "y"))),
		...["x", "y"].map((axis) =>
			timeline(`Keys the bone's ${name} on ${axis} alone.`, single(name + axis, type, doc(axis), initial), oneAxis),
		),
	];
}

export const BONE_TIMELINES = object(
	"bone",
	[
		timeline("Keys the bone's rotation.", single("rotate", DEGREES, "Added to the setup rotation.", 0, "angle")),
		...axes("translate", UNITS, (axis) => `Added to the setup ${axis}.`, 0),
		...axes("scale", NUMBER, (axis) => `Multiplies the setup scale along ${axis}.`, 1),
		...axes("shear", DEGREES, (axis) => `Added to the setup shear of ${axis}.`, 0),
		timeline(
			"Keys what the bone takes from its parent.",
			keys(
				"inherit",
				[field("inherit", INHERIT_MODE, "What the bone takes from its parent.", { default: "normal" })],
				[],
			),
			{ since: "4.2" },
		),
	],
	"timelines",
);

function colors(name: string, components: number, twoColor: boolean): ListType {
	const light = twoColor ? "light" : "color";
	const parts = (holder: string, count: number): Channel[] =>
		["red", "green", "blue", "alpha"]
			.slice(0, count)
			.map((part, component) => ({ name: twoColor ? `${holder} ${part}` : part, field: holder, component }));
	const fields = [
		field(
			light,
			components === 4 ? COLOR : COLOR_WITHOUT_ALPHA,
			`The slot's tint, as ${"RRGGBBAA".slice(0, components * 2)}.`,
			{ required: true },
		),
	];
	if (twoColor)
		fields.push(field("dark", COLOR_WITHOUT_ALPHA, "The slot's tint for dark pixels, as RRGGBB.", { required: true }));
	return keys(name, fields, [...parts(light, components), ...(twoColor ? parts("dark", 3) : [])], false);
}

const SHOWN = field(
	"name",
	{ ...nameOf("attachment"), empty: "nothing" },
	"The attachment to show. Without it, none.",
	{
		nullable: true,
	},
);
const SHOWN_BY_VERSION: readonly Field[] = [
	{ ...SHOWN, until: "4.2", engines: { absent: [{ until: "4.0", csharp: "throws", cpp: "crashes" }] } },
	{ ...SHOWN, since: "4.3", type: nameOf("attachment") },
];
const OPACITY = field("value", NUMBER, "The slot's opacity, from 0 to 1.", { default: 0 });

export const SLOT_TIMELINES = object(
	"slot",
	[
		timeline("Keys which attachment the slot shows.", keys("attachment", SHOWN_BY_VERSION, [], false)),
		timeline("Keys the slot's tint.", colors("color", 4, false), { until: "3.8", renamedTo: "rgba" }),
		timeline("Keys both of the slot's tints.", colors("twoColor", 4, true), { until: "3.8", renamedTo: "rgba2" }),
		timeline("Keys the slot's tint and opacity.", colors("rgba", 4, false), { since: "4.0" }),
		timeline("Keys the slot's tint, without its opacity.", colors("rgb", 3, false), { since: "4.0" }),
		timeline("Keys the slot's opacity.", keys("alpha", [OPACITY], channelsOf("value"), false), { since: "4.0" }),
		timeline("Keys both of the slot's tints, and its opacity.", colors("rgba2", 4, true), { since: "4.0" }),
		timeline("Keys both of the slot's tints, without its opacity.", colors("rgb2", 3, true), { since: "4.0" }),
	],
	"timelines",
);

export const PATH_TIMELINES = object(
	"path constraint",
	[
		timeline("Keys the place on the path.", single("position", NUMBER, "Where the first bone is.", 0, "position")),
		timeline("Keys the gap between the bones.", single("spacing", NUMBER, "The gap between the bones.", 0, "spacing")),
		timeline("Keys how strongly the path acts.", keys("mix", PATH_MIXES, channelsOf("mixRotate", "mixX", "mixY"))),
	],
	"timelines",
);

export const PHYSICS_TIMELINES = object(
	"physics constraint",
	[
		timeline("Keys the moments when the sway stops dead.", keys("reset", [], [])),
		...Object.entries(PHYSICS_SETTINGS).flatMap(([name, doc]) => {
			const keyed = (initial: number, options?: FieldOptions): Field =>
				timeline(`Keys the ${name}.`, single(name, NUMBER, doc, initial), options);
			return name === "mix" ? [keyed(0, { until: "4.2" }), keyed(1, { since: "4.3" })] : [keyed(0)];
		}),
	],
	"timelines",
);

export const SLIDER_TIMELINES = object(
	"slider",
	[
		timeline("Keys the time that the slider shows.", single("time", SECONDS, "The time in its animation.", 1)),
		timeline("Keys how strongly the slider acts.", single("mix", NUMBER, "How much applies, from 0 to 1.", 1)),
	],
	"timelines",
);
