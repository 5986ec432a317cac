import type { Field, MapType, NameType, ValueType } from "../types";
import {
	byName,
	COLOR,
	EDITOR_ONLY,
	field,
	list,
	NULL_BUT_IN_CSHARP,
	NUMBER,
	NUMBERS,
	nameOf,
	object,
	SECONDS,
	TEXT,
	WHOLE,
} from "./building-blocks";
import { IK_SETTINGS, TRANSFORM_KEY_MIXES } from "./mixes";
import {
	BONE_TIMELINES,
	channelsOf,
	keys,
	PATH_TIMELINES,
	PHYSICS_TIMELINES,
	SLIDER_TIMELINES,
	SLOT_TIMELINES,
} from "./timelines";

export const SEQUENCE_MODES = [
	"hold",
	"once",
	"loop",
	"pingpong",
	"onceReverse",
	"loopReverse",
	"pingpongReverse",
] as const;

const DEFORM_KEYS = keys(
	"deform",
	[
		field("offset", NUMBER, "How many numbers, not vertices, to skip before the run starts.", { default: 0 }),
		field(
			"vertices",
			NUMBERS,
			"A run of displacements: an x, y pair for each vertex, or for each bone influence when weighted. Without it, the setup shape.",
			NULL_BUT_IN_CSHARP,
		),
	],
	[{ name: "progress" }],
);

const SEQUENCE_KEYS = keys(
	"sequence",
	[
		field("mode", { kind: "choice", values: SEQUENCE_MODES }, "How the frames play.", { default: "hold" }),
		field("index", NUMBER, "The frame to start on, counted from 0; in the Reverse modes, from the end.", {
			default: 0,
		}),
		field("delay", SECONDS, "How long each frame shows. Without it, the delay of the key before; 0 on the first."),
	],
	[],
);

export const ATTACHMENT_TIMELINES = object(
	"attachment",
	[
		field("deform", DEFORM_KEYS, "Keys the attachment's vertices."),
		field("sequence", SEQUENCE_KEYS, "Keys which frame of the attachment's sequence shows."),
	],
	"timelines",
);

function byAttachment(value: ValueType): MapType {
	return byName(nameOf("skin"), byName(nameOf("slot"), byName(nameOf("attachment"), value)));
}

const DRAW_ORDER_OFFSET = object("draw order offset", [
	field("slot", nameOf("slot"), "The slot that moves.", { required: true }),
	field("offset", WHOLE, "How many places it moves from its setup place; positive is towards the front.", {
		required: true,
	}),
]);

const OFFSETS = field(
	"offsets",
	list(DRAW_ORDER_OFFSET),
	"The slots that move, in setup order. Without it, none.",
	NULL_BUT_IN_CSHARP,
);

const DRAW_ORDER_KEYS = keys("drawOrder", [OFFSETS], [], false);

const DRAW_ORDER_FOLDER = object("draw order folder", [
	field("slots", list(nameOf("slot")), "The folder's slots, in setup order.", { required: true }),
	field("keys", keys("drawOrderFolder", [OFFSETS], [], false), "Keys the order of those slots.", { required: true }),
]);

const OF_AUDIO = { cosmetic: true, engines: { csharpSkips: "without audio" } } as const;

/** What an event carries. A key may override each. */
export const EVENT_VALUES: readonly Field[] = [
	field("int", WHOLE, "A whole number for the game.", { cosmetic: true }),
	field("float", NUMBER, "A number for the game.", { cosmetic: true }),
	field("string", TEXT, "Text for the game.", { cosmetic: true, nullable: true }),
	field("volume", NUMBER, "How loud its audio is, from 0 to 1.", OF_AUDIO),
	field("balance", NUMBER, "Where its audio is heard, from -1 on the left to 1 on the right.", OF_AUDIO),
];

const FIRED = field("name", nameOf("event"), "The event that fires.", { required: true });
const IK_KEYS = keys("ik", IK_SETTINGS, channelsOf("mix", "softness"));
const TRANSFORM_KEYS = keys(
	"transform",
	TRANSFORM_KEY_MIXES,
	channelsOf("mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"),
);
const ANY_PHYSICS: NameType = { ...nameOf("physics"), empty: "every physics constraint" };

export const ANIMATION = object(
	"animation",
	[
		field("slots", byName(nameOf("slot"), SLOT_TIMELINES), "Timelines, by slot."),
		field("bones", byName(nameOf("bone"), BONE_TIMELINES), "Timelines, by bone."),
		field("ik", byName(nameOf("ik"), IK_KEYS), "Keys, by IK constraint."),
		field("transform", byName(nameOf("transform"), TRANSFORM_KEYS), "Keys, by transform constraint."),
		field("path", byName(nameOf("path"), PATH_TIMELINES), "Timelines, by path constraint."),
		field("physics", byName(ANY_PHYSICS, PHYSICS_TIMELINES), "Timelines, by physics constraint.", { since: "4.2" }),
		field("slider", byName(nameOf("slider"), SLIDER_TIMELINES), "Timelines, by slider.", { since: "4.3" }),
		field("deform", byAttachment(DEFORM_KEYS), "Deform keys, by skin, slot and attachment key.", {
			until: "4.0",
			elsewhere: "deform keys go in attachments/SKIN/SLOT/KEY/deform",
		}),
		field("attachments", byAttachment(ATTACHMENT_TIMELINES), "Timelines, by skin, slot and attachment key.", {
			since: "4.1",
			elsewhere: "deform keys go in deform/SKIN/SLOT/KEY, and there are no sequences",
		}),
		field("drawOrder", DRAW_ORDER_KEYS, "Keys the order that the slots are drawn in."),
		field("draworder", DRAW_ORDER_KEYS, 'An older spelling of "drawOrder".', { until: "3.8", renamedTo: "drawOrder" }),
		field("drawOrderFolder", list(DRAW_ORDER_FOLDER), "Draw order keys for groups of slots.", { since: "4.3" }),
		field("events", keys("events", [FIRED, ...EVENT_VALUES], [], false), "The events that fire."),
		field("color", COLOR, "Its colour in the editor.", { ...EDITOR_ONLY, since: "4.3" }),
	],
	"sections",
);
