import { CSHARP_THROWS } from "../engine-needs";
import type { ConstraintKind, Field } from "../types";
import { ANIMATION, EVENT_VALUES } from "./animation";
import { ATTACHMENT } from "./attachments";
import {
	byName,
	COLOR,
	COLOR_WITHOUT_ALPHA,
	DEGREES,
	EDITOR_ONLY,
	type FieldOptions,
	field,
	flag,
	INHERIT_MODE,
	list,
	mode,
	NULL_BUT_IN_CSHARP,
	NUMBER,
	NUMBERS,
	nameOf,
	newName,
	object,
	TEXT,
	UNITS,
} from "./building-blocks";
import { CONSTRAINT, IK_CONSTRAINT, PATH_CONSTRAINT, PHYSICS_CONSTRAINT, TRANSFORM_CONSTRAINT } from "./constraints";

const ZERO = { default: 0 } as const;
const COSMETIC = { cosmetic: true, nullable: true } as const;
const NEEDED_BY_CSHARP: FieldOptions = { ...COSMETIC, engines: { absent: CSHARP_THROWS } };
const HEADER_NUMBER: FieldOptions = { ...COSMETIC, ...NULL_BUT_IN_CSHARP };

const HEADER = object("header", [
	field("hash", TEXT, "Changes whenever the exported data does.", NEEDED_BY_CSHARP),
	field(
		"spine",
		TEXT,
		"The editor version that wrote the file. Its first two numbers are the format's.",
		NEEDED_BY_CSHARP,
	),
	field("x", UNITS, "The left of the setup pose's bounds.", HEADER_NUMBER),
	field("y", UNITS, "The bottom of the setup pose's bounds.", HEADER_NUMBER),
	field("width", UNITS, "The width of the setup pose's bounds.", HEADER_NUMBER),
	field("height", UNITS, "The height of the setup pose's bounds.", HEADER_NUMBER),
	field("referenceScale", UNITS, "The distance that physics measures wind and gravity by.", {
		since: "4.2",
		default: 100,
	}),
	field("fps", NUMBER, "Frames a second on the editor's dopesheet.", { ...HEADER_NUMBER, default: 30 }),
	field("images", TEXT, "The folder of the loose images.", COSMETIC),
	field("audio", TEXT, "The folder of the audio files.", COSMETIC),
	field(
		"stringTable",
		NUMBERS,
		"The order of the names in the binary that Rigscope read this from, so that it can write the same bytes. No runtime reads it, and it is safe to delete.",
		EDITOR_ONLY,
	),
	field(
		"unusedStrings",
		list(TEXT),
		"The names in that binary that nothing in it uses. No runtime reads it, and it is safe to delete.",
		EDITOR_ONLY,
	),
]);

const VISIBLE = flag("visible", "Whether the editor shows it.", { ...EDITOR_ONLY, default: true, since: "4.2" });
const INHERIT_DOC = "What it takes from its parent.";

const BONE = object("bone", [
	field("name", newName("bone"), "The name that the rest of the rig knows it by.", { required: true }),
	field(
		"parent",
		{ ...nameOf("bone"), empty: "no parent" },
		"The bone that it hangs from, which must come before it.",
		{
			nullable: true,
			engines: { null: CSHARP_THROWS, empty: [{ csharp: "throws", cpp: "crashes" }] },
		},
	),
	field("length", UNITS, "Its length, which IK, paths and physics use.", ZERO),
	field("rotation", DEGREES, "Its rotation from its parent, anticlockwise.", ZERO),
	field("x", UNITS, "Its x in its parent.", ZERO),
	field("y", UNITS, "Its y in its parent.", ZERO),
	field("scaleX", NUMBER, "Its scale along x.", { default: 1 }),
	field("scaleY", NUMBER, "Its scale along y.", { default: 1 }),
	field("shearX", DEGREES, "How far its x axis is turned.", ZERO),
	field("shearY", DEGREES, "How far its y axis is turned.", ZERO),
	field("transform", INHERIT_MODE, INHERIT_DOC, { default: "normal", until: "4.1", renamedTo: "inherit" }),
	field("inherit", INHERIT_MODE, INHERIT_DOC, { default: "normal", since: "4.2" }),
	flag("skin", "Whether it is active only while a skin that lists it is on."),
	field("color", COLOR, "Its colour in the editor.", EDITOR_ONLY),
	field("icon", TEXT, "Its icon in the editor.", { ...EDITOR_ONLY, since: "4.2" }),
	field("iconSize", NUMBER, "The scale of its icon.", { ...EDITOR_ONLY, since: "4.3", default: 1 }),
	field("iconRotation", DEGREES, "The rotation of its icon.", { ...EDITOR_ONLY, ...ZERO, since: "4.3" }),
	VISIBLE,
]);

const SLOT = object("slot", [
	field("name", newName("slot"), "The name that the rest of the rig knows it by.", { required: true }),
	field("bone", nameOf("bone"), "The bone that carries it.", { required: true }),
	field("color", COLOR, "Its tint, as RRGGBBAA.", { ...NULL_BUT_IN_CSHARP, default: "ffffffff" }),
	field(
		"dark",
		COLOR_WITHOUT_ALPHA,
		"Its tint for dark pixels, as RRGGBB. Two-colour keys need it.",
		NULL_BUT_IN_CSHARP,
	),
	field(
		"attachment",
		{ ...nameOf("attachment"), empty: "nothing" },
		"The attachment that it shows in the setup pose.",
		{
			nullable: true,
		},
	),
	field("blend", mode("normal", "additive", "multiply", "screen"), "How it mixes with what is behind it.", {
		default: "normal",
	}),
	VISIBLE,
]);

function skinOnly(kind: ConstraintKind, options?: FieldOptions): Field {
	return field(kind, list(nameOf(kind)), `The ${kind} constraints that run only with this skin.`, options);
}

export const SKIN = object(
	"skin",
	[
		field("name", newName("skin"), 'Its name. The skin named "default" is always on.', { required: true }),
		field("bones", list(nameOf("bone")), "The bones that are active only with this skin."),
		skinOnly("ik"),
		skinOnly("transform"),
		skinOnly("path"),
		skinOnly("physics", { since: "4.2" }),
		skinOnly("slider", { since: "4.3" }),
		field(
			"attachments",
			byName(nameOf("slot"), byName(newName("attachment"), ATTACHMENT)),
			"Attachments, by slot and key.",
			{ engines: { absent: [{ until: "3.8", cpp: "crashes" }], exportedWithout: true } },
		),
		field("color", COLOR, "Its colour in the editor.", { ...EDITOR_ONLY, since: "4.2" }),
	],
	"sections",
);

const EVENT = object("event", [
	...EVENT_VALUES,
	field("audio", TEXT, "Its audio file, in the audio folder.", COSMETIC),
]);

const OWN_LIST = {
	until: "4.2",
	elsewhere: 'all constraints go in one "constraints" array, each with its "type"',
} as const;

/** The root of the table that describes every version of the format. */
export const SKELETON = object(
	"skeleton",
	[
		field("skeleton", HEADER, "The header."),
		field("bones", list(BONE), "The bones, each after its parent. Weights refer to them by index.", {
			engines: { absent: [{ until: "4.2", cpp: "crashes" }] },
		}),
		field("slots", list(SLOT), "The slots, from back to front."),
		field("ik", list(IK_CONSTRAINT), "The IK constraints.", OWN_LIST),
		field("transform", list(TRANSFORM_CONSTRAINT), "The transform constraints.", OWN_LIST),
		field("path", list(PATH_CONSTRAINT), "The path constraints.", OWN_LIST),
		field("physics", list(PHYSICS_CONSTRAINT), "The physics constraints.", { ...OWN_LIST, since: "4.2" }),
		field("constraints", list(CONSTRAINT), "The constraints, in the order that they run.", {
			since: "4.3",
			elsewhere: 'each kind of constraint has an array of its own, such as "ik"',
		}),
		field("skins", list(SKIN), "The skins, which hold the attachments."),
		field("events", byName(newName("event"), EVENT), "The events that animations can fire, by name."),
		field("animations", byName(newName("animation"), ANIMATION), "The animations, by name."),
		field("$schema", TEXT, "The JSON Schema that other tools check this file with.", EDITOR_ONLY),
	],
	"sections",
);
