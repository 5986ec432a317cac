import type { ConstraintKind, Field, ObjectType, UnionType } from "../types";
import {
	COUNT,
	DEGREES,
	field,
	flag,
	list,
	mode,
	NUMBER,
	nameOf,
	newName,
	object,
	SECONDS,
	tag,
	UNITS,
} from "./building-blocks";
import { IK_SETTINGS, PATH_MIXES, PHYSICS_SETTINGS, TRANSFORM_SETUP_MIXES } from "./mixes";

const ZERO = { default: 0 } as const;
const NEW = { since: "4.3" } as const;

/** What a 4.3 constraint can read from a bone, or drive. */
export const BONE_PROPERTIES = ["rotate", "x", "y", "scaleX", "scaleY", "shearY"] as const;

const SCALE_Y = field("scaleY", mode("none", "uniform", "volume"), "What scaling the bone along x does to its y.", {
	...NEW,
	default: "none",
});

const BONES = field("bones", list(nameOf("bone")), "The bones that it moves.", { required: true });

function constraint(kind: ConstraintKind, noun: string, fields: readonly Field[]): ObjectType {
	return object(noun, [
		tag(kind, "The kind of constraint.", { ...NEW, required: true, cosmetic: true }),
		field("name", newName(kind), "The name that skins and animations know it by.", { required: true }),
		field("order", COUNT, "Its turn among all the constraints, counted from 0.", {
			...ZERO,
			until: "4.2",
			elsewhere: 'constraints run in the order of the "constraints" array',
		}),
		flag("skin", "Whether it runs only while a skin that lists it is on."),
		...fields,
	]);
}

export const IK_CONSTRAINT = constraint("ik", "IK constraint", [
	{ ...BONES, doc: "One bone to aim, or a parent and its child to bend." },
	field("target", nameOf("bone"), "The bone that it reaches for.", { required: true }),
	...IK_SETTINGS,
	flag("uniform", "Whether stretching or compressing scales both axes.", {
		until: "4.2",
		elsewhere: 'write "scaleY": "uniform"',
	}),
	{ ...SCALE_Y, elsewhere: 'write "uniform": true' },
]);

function byProperty(noun: string, doc: string, type: ObjectType): ObjectType {
	return object(
		noun,
		BONE_PROPERTIES.map((name) => field(name, type, doc)),
		"properties",
	);
}

const DRIVEN_PROPERTY = object("driven property", [
	field("offset", NUMBER, "Its value when the source property is at its own offset.", ZERO),
	field("max", NUMBER, "The far end of its range, which clamping keeps it within.", { default: 1 }),
	field("scale", NUMBER, "How much it changes for each unit of the source property.", { default: 1 }),
]);

const SOURCE_PROPERTY = object("source property", [
	field("offset", NUMBER, "The value that counts as no change.", ZERO),
	field(
		"to",
		byProperty("set of driven properties", "A property of the moved bones.", DRIVEN_PROPERTY),
		"What it drives.",
	),
]);

export const TRANSFORM_CONSTRAINT = constraint("transform", "transform constraint", [
	BONES,
	field("target", nameOf("bone"), "The bone that is copied.", { required: true, until: "4.2", renamedTo: "source" }),
	field("source", nameOf("bone"), "The bone that is copied.", { ...NEW, required: true }),
	flag("local", "Whether it copies local values, not world ones.", {
		until: "4.2",
		elsewhere: 'write "localSource" and "localTarget"',
	}),
	flag("localSource", "Whether it reads the source's local values.", { ...NEW, elsewhere: '"local" serves both ends' }),
	flag("localTarget", "Whether it writes the bones' local values.", { ...NEW, elsewhere: '"local" serves both ends' }),
	flag("relative", "Whether it adds to the bones' values.", { until: "4.2", renamedTo: "additive" }),
	flag("additive", "Whether it adds to the bones' values.", NEW),
	flag("clamp", "Whether each driven property stays within its range.", NEW),
	field(
		"properties",
		byProperty("set of source properties", "A property of the source bone.", SOURCE_PROPERTY),
		"Which properties of the source drive which of the bones.",
		NEW,
	),
	field("rotation", DEGREES, "Added to the copied rotation.", ZERO),
	field("x", UNITS, "Added to the copied x.", ZERO),
	field("y", UNITS, "Added to the copied y.", ZERO),
	field("scaleX", NUMBER, "Added to the copied scale along x.", ZERO),
	field("scaleY", NUMBER, "Added to the copied scale along y.", ZERO),
	field("shearY", DEGREES, "Added to the copied shear.", ZERO),
	...TRANSFORM_SETUP_MIXES,
]);

const SPACING_DOC = "What the spacing between the bones is measured in.";

export const PATH_CONSTRAINT = constraint("path", "path constraint", [
	BONES,
	field("target", nameOf("slot"), "The slot that shows the path.", { required: true, until: "4.2", renamedTo: "slot" }),
	field("slot", nameOf("slot"), "The slot that shows the path.", { ...NEW, required: true }),
	field("positionMode", mode("fixed", "percent"), "Whether the position is a distance or a fraction of the path.", {
		default: "percent",
	}),
	field("spacingMode", mode("length", "fixed", "percent"), SPACING_DOC, { default: "length", until: "3.8" }),
	field("spacingMode", mode("length", "fixed", "percent", "proportional"), SPACING_DOC, {
		default: "length",
		since: "4.0",
	}),
	field("rotateMode", mode("tangent", "chain", "chainScale"), "How the bones turn along the path.", {
		default: "tangent",
	}),
	field("rotation", DEGREES, "Added to the rotation that the path gives.", ZERO),
	field("position", NUMBER, "Where on the path the first bone is.", ZERO),
	field("spacing", NUMBER, "The gap between the bones.", ZERO),
	...PATH_MIXES,
]);

export const PHYSICS_CONSTRAINT = constraint("physics", "physics constraint", [
	field("bone", nameOf("bone"), "The bone that sways.", { required: true }),
	field("x", NUMBER, "How much it sways along x, from 0 to 1.", ZERO),
	field("y", NUMBER, "How much it sways along y, from 0 to 1.", ZERO),
	field("rotate", NUMBER, "How much its rotation sways, from 0 to 1.", ZERO),
	field("scaleX", NUMBER, "How much its length sways, from 0 to 1.", ZERO),
	field("shearX", NUMBER, "How much its shear sways, from 0 to 1.", ZERO),
	SCALE_Y,
	field("limit", NUMBER, "The fastest movement that causes sway, in units a second.", { default: 5000 }),
	field("fps", NUMBER, "How many steps a second are simulated.", { default: 60 }),
	field("inertia", NUMBER, PHYSICS_SETTINGS.inertia, { default: 1, until: "4.2" }),
	field("inertia", NUMBER, PHYSICS_SETTINGS.inertia, { ...NEW, default: 0.5 }),
	field("strength", NUMBER, PHYSICS_SETTINGS.strength, { default: 100 }),
	field("damping", NUMBER, PHYSICS_SETTINGS.damping, { default: 1, until: "4.2" }),
	field("damping", NUMBER, PHYSICS_SETTINGS.damping, { ...NEW, default: 0.85 }),
	field("mass", NUMBER, PHYSICS_SETTINGS.mass, { default: 1 }),
	field("wind", NUMBER, PHYSICS_SETTINGS.wind, ZERO),
	field("gravity", NUMBER, PHYSICS_SETTINGS.gravity, ZERO),
	field("mix", NUMBER, PHYSICS_SETTINGS.mix, { default: 1 }),
	...Object.keys(PHYSICS_SETTINGS).map((setting) =>
		flag(`${setting}Global`, `Whether the ${setting} timeline that names no constraint applies to this one.`),
	),
]);

const SLIDER = constraint("slider", "slider", [
	field("animation", nameOf("animation"), "The animation that it scrubs through.", { required: true }),
	field("mix", NUMBER, "How much of the animation applies, from 0 to 1.", { default: 1 }),
	flag("additive", "Whether the animation adds to the pose."),
	flag("loop", "Whether a time past the animation's end wraps round."),
	field("time", SECONDS, "The time shown, when no bone drives it.", ZERO),
	field("bone", nameOf("bone"), "The bone that drives the time.", { nullable: true }),
	field("property", { kind: "choice", values: BONE_PROPERTIES }, "The property of the bone that drives the time."),
	field("from", NUMBER, 'The value of the property that gives the time "to".', ZERO),
	field("to", SECONDS, 'The time when the property is at "from".', ZERO),
	field("scale", NUMBER, "Seconds for each unit of the property.", { default: 1 }),
	field("max", NUMBER, "The far end of the range, as the editor shows it.", ZERO),
	flag("local", "Whether the property is read as a local value, not a world one."),
]);

export const CONSTRAINT: UnionType = {
	kind: "union",
	noun: "constraint",
	variants: new Map([
		["ik", IK_CONSTRAINT],
		["transform", TRANSFORM_CONSTRAINT],
		["path", PATH_CONSTRAINT],
		["physics", PHYSICS_CONSTRAINT],
		["slider", SLIDER],
	]),
	variantOf: (node) => node.member("type")?.string,
};
