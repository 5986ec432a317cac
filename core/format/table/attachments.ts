import type { JsonNode } from "../../json/json-node";
import { CSHARP_THROWS } from "../engine-needs";
import type { Field, ObjectType, UnionType } from "../types";
import {
	COLOR,
	COUNT,
	DEGREES,
	EDITOR_ONLY,
	field,
	flag,
	NULL_BUT_IN_CSHARP,
	NUMBER,
	NUMBERS,
	nameOf,
	object,
	TEXT,
	tag,
	UNITS,
	WHOLE,
} from "./building-blocks";

const ZERO = { default: 0 } as const;
const REQUIRED = { required: true } as const;

const SEQUENCE = object("sequence", [
	field("count", NUMBER, "How many frames it has.", REQUIRED),
	field("start", WHOLE, "The number in the first frame's region name.", { default: 1 }),
	field("digits", COUNT, "How many digits each frame's number is padded to with zeros.", ZERO),
	field("setup", COUNT, "The frame shown when no key says otherwise, counted from 0.", ZERO),
]);

const IMAGE: readonly Field[] = [
	field("path", TEXT, "The atlas region that it draws. Without this, its name is used."),
	field("color", COLOR, "A tint for the image, as RRGGBBAA.", { ...NULL_BUT_IN_CSHARP, default: "ffffffff" }),
	field("sequence", SEQUENCE, "Makes it a series of numbered images.", {
		since: "4.1",
		nullable: true,
		engines: { null: [{ cpp: "crashes" }], csharpSkips: "always" },
	}),
];

const MESH_SIZE: readonly Field[] = [
	field("width", NUMBER, "The image's width in pixels, for the editor.", { cosmetic: true }),
	field("height", NUMBER, "The image's height in pixels, for the editor.", { cosmetic: true }),
];

const VERTICES = field(
	"vertices",
	NUMBERS,
	"An x, y pair for each vertex; or, when weighted, for each vertex a count and then that many of bone index, x, y, weight.",
	REQUIRED,
);

const EDITOR_COLOR = field("color", COLOR, "Its colour in the editor.", EDITOR_ONLY);

const OUTLINE: readonly Field[] = [
	field("vertexCount", COUNT, "How many vertices it has.", REQUIRED),
	VERTICES,
	EDITOR_COLOR,
];

function attachment(type: string, noun: string, fields: readonly Field[]): [string, ObjectType] {
	const all = [
		tag(type, "The kind of attachment.", { default: "region" }),
		field("name", TEXT, "Its own name. Without this, its key in the skin is used."),
		...fields,
	];
	return [type, object(noun, all)];
}

const SOURCE_DOC = "The key of the mesh whose vertices and triangles it shares.";
const INHERITS_DOC = "Whether the timelines of its source play on it, in place of its own.";

export const ATTACHMENT: UnionType = {
	kind: "union",
	noun: "attachment",
	implied: "region",
	variants: new Map([
		attachment("region", "region", [
			...IMAGE,
			field("x", UNITS, "The x of its centre, in its slot's bone.", ZERO),
			field("y", UNITS, "The y of its centre, in its slot's bone.", ZERO),
			field("scaleX", NUMBER, "Its scale along x.", { default: 1 }),
			field("scaleY", NUMBER, "Its scale along y.", { default: 1 }),
			field("rotation", DEGREES, "Its rotation, anticlockwise.", ZERO),
			field("width", UNITS, "Its width before scaling.", REQUIRED),
			field("height", UNITS, "Its height before scaling.", REQUIRED),
		]),
		attachment("mesh", "mesh", [
			...IMAGE,
			field("uvs", NUMBERS, "A u, v pair for each vertex: its place in the image, from 0 to 1.", REQUIRED),
			field("triangles", NUMBERS, "Three vertex indices for each triangle.", REQUIRED),
			VERTICES,
			field("hull", COUNT, "How many of the first vertices make its outline.", { ...ZERO, cosmetic: true }),
			field("edges", NUMBERS, "The editor's edges, as pairs of vertex indices times 2.", {
				...NULL_BUT_IN_CSHARP,
				cosmetic: true,
			}),
			...MESH_SIZE,
		]),
		attachment("linkedmesh", "linked mesh", [
			...IMAGE,
			field("parent", nameOf("attachment"), SOURCE_DOC, { ...REQUIRED, until: "4.2", renamedTo: "source" }),
			field("source", nameOf("attachment"), SOURCE_DOC, { ...REQUIRED, since: "4.3" }),
			field("skin", { ...nameOf("skin"), empty: "the default skin" }, "The skin that holds its source.", {
				default: "default",
				nullable: true,
				engines: { empty: CSHARP_THROWS },
			}),
			field("slot", nameOf("slot"), "The slot that holds its source, when that is not its own.", {
				since: "4.3",
				nullable: true,
				elsewhere: "the source must be in the link's own slot",
			}),
			flag("deform", INHERITS_DOC, { default: true, until: "4.0", renamedTo: "timelines" }),
			flag("timelines", INHERITS_DOC, { default: true, since: "4.1" }),
			...MESH_SIZE,
		]),
		attachment("boundingbox", "bounding box", OUTLINE),
		attachment("path", "path", [
			flag("closed", "Whether its last point joins its first."),
			flag("constantSpeed", "Whether distances along it are measured anew on each frame.", { default: true }),
			field("lengths", NUMBERS, "The distance along it to the end of each curve, in the setup pose.", REQUIRED),
			...OUTLINE,
		]),
		attachment("point", "point", [
			field("x", UNITS, "Its x, in its slot's bone.", ZERO),
			field("y", UNITS, "Its y, in its slot's bone.", ZERO),
			field("rotation", DEGREES, "Its rotation, anticlockwise.", ZERO),
			EDITOR_COLOR,
		]),
		attachment("clipping", "clipping attachment", [
			field("end", nameOf("slot"), "The last slot that it clips.", { nullable: true }),
			flag("convex", "Whether it clips to the convex hull of its outline.", { since: "4.3" }),
			flag("inverse", "Whether it hides what is inside its outline.", { since: "4.3" }),
			...OUTLINE,
		]),
	]),
	variantOf,
};

function variantOf(node: JsonNode): string | undefined {
	const type = node.member("type");
	const stated = type?.string;
	if (type && stated !== "mesh" && stated !== "linkedmesh") return stated;
	// SkeletonJson.readAttachment tells a link from a mesh by whether it names a source, whichever type it has.
	const source = node.member("parent") ?? node.member("source");
	const namesSource = source !== undefined && source.kind !== "null" && source.string !== "";
	const hasUvs = node.has("uvs");
	if (namesSource && (type || !hasUvs)) return "linkedmesh";
	return hasUvs ? "mesh" : (stated ?? "region");
}
