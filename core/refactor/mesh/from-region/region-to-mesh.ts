import * as v from "valibot";
import { type ImageRequest, type RegionImages, type UvBox, WHOLE_IMAGE } from "../../../atlas/region-image";
import { clamped, rounded } from "../../../base/numbers";
import { capitalised, counted, quote } from "../../../base/wording";
import { replaceValue } from "../../../json/edits";
import type { JsonNode } from "../../../json/json-node";
import { plainValue } from "../../../json/plain-value";
import { printInside } from "../../../json/print-inside";
import { ATTACHMENT, type FieldsOf, field, INDEX } from "../../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../../protocol/intents";
import type { TextEdit } from "../../../protocol/problem";
import { allAttachments, attachmentAt, describeAttachment } from "../../../rig/attachments";
import { worldTransformOf } from "../../../rig/bone-transform";
import { imageOf } from "../../../rig/regions";
import type { Rig } from "../../../rig/rig";
import { toWorld } from "../../../rig/setup-pose";
import { tidy } from "../../../rig/tidy";
import { brokenAt } from "../../broken-at";
import { attachmentOption, noSuchAttachment } from "../../names";
import { type Changes, patchMembers, withoutRemoved } from "../../patch-json";
import { defineRefactoring, type Offer } from "../../refactoring";
import { type Cells, gridNet, type Net, outlineNet } from "./nets";
import { traceOutline } from "./trace-outline";

/** A grid of this many still fits one batch of the official renderers. */
const MOST_CELLS = 64;
const USUAL_CELLS = 4;
const CELL_COUNT = v.pipe(INDEX, v.minValue(1, "1 or more"), v.maxValue(MOST_CELLS, `${MOST_CELLS} or less`));

const SCHEMA = v.object({
	region: field(ATTACHMENT, "The region attachment."),
	shape: v.optional(
		field(v.picklist(["grid", "outline"]), "A grid, unless this asks for the outline of the image's pixels."),
	),
	columns: v.optional(field(CELL_COUNT, "How many cells across. In an outline, the cells space the vertices.")),
	rows: v.optional(
		field(
			CELL_COUNT,
			`How many cells down. Where either is left out the cells are about square, with ${USUAL_CELLS} along the longer side if both are.`,
		),
	),
});
type Fields = FieldsOf<typeof SCHEMA>;

export const regionToMesh = defineRefactoring({
	kind: "regionToMesh",
	title: "Turn Region into Mesh",
	alsoCalled: "Grid, Trace Outline",
	summary: "Turns a region attachment into a mesh: a grid, or the outline of its image. The picture stays as it was.",
	schema: SCHEMA,
	offersAt(rig, { start: { attachment: region, animation } }) {
		const attachment = region && animation === undefined ? attachmentAt(rig, region) : undefined;
		return attachment?.kind === "region" ? offersFor(describeAttachment(attachment), { region }) : [];
	},
	offersAnywhere: () => offersFor("a region", {}),
	choices: {
		region: (rig) => ({
			prompt: "Which region?",
			options: allAttachments(rig)
				.filter(({ kind }) => kind === "region")
				.map(attachmentOption),
		}),
	},
	imagesNeeded,
	plan,
});

function offersFor(subject: string, known: Partial<Fields>): Offer<Fields>[] {
	const ask = known.region ? [] : (["region"] as const);
	return [
		{ label: `Turn ${subject} into a grid mesh`, known, ask: [...ask, "columns", "rows"] },
		{ label: `Turn ${subject} into a mesh of its outline`, known: { ...known, shape: "outline" }, ask },
	];
}

function imagesNeeded(rig: Rig, { region, shape }: Fields): ImageRequest | undefined {
	const attachment = attachmentAt(rig, region);
	const image = attachment?.kind === "region" ? imageOf(attachment) : undefined;
	return image && { regions: image.regions, withPixels: shape === "outline" };
}

function plan(rig: Rig, fields: Fields, images: RegionImages = new Map()): IntentResult {
	const attachment = attachmentAt(rig, fields.region);
	if (!attachment) return noSuchAttachment(fields.region);
	const { node } = attachment;
	const described = describeAttachment(attachment);
	if (attachment.kind !== "region") return { refusal: `${capitalised(described)} is not a region.` };
	const broken = brokenAt(rig, [node]);
	if (broken) return broken;

	const frames = imageOf(attachment)?.regions ?? [];
	const kept = keptBox(frames, images);
	if ("refusal" in kept) return kept;
	const read = (name: string, absent = 0): number => node.member(name)?.number ?? absent;
	const [width, height] = [read("width"), read("height")];
	const [across, down] = [kept.right - kept.left, kept.bottom - kept.top];
	const cells = cellsOf(fields, Math.abs((width * across) / (height * down)) || 1);
	const net = fields.shape === "outline" ? tracedNet(frames, images, cells) : gridNet(cells);
	if ("refusal" in net) return net;

	// A region is placed in its bone just as a child bone would be.
	const pose = { x: read("x"), y: read("y"), rotation: read("rotation"), shearX: 0, shearY: 0, inherit: "normal" };
	const placing = worldTransformOf({ ...pose, scaleX: read("scaleX", 1), scaleY: read("scaleY", 1) }, undefined);
	const uvs = net.points.map(([x, y]) => [tidy(kept.left + x * across), tidy(kept.top + y * down)] as const);
	const edits = rewrite(node, {
		type: "mesh",
		...Object.fromEntries(["x", "y", "rotation", "scaleX", "scaleY"].map((name) => [name, undefined])),
		uvs: uvs.flat(),
		triangles: net.triangles.flat(),
		vertices: uvs.flatMap(([x, y]) => toWorld(placing, (x - 0.5) * width, (0.5 - y) * height).map((it) => rounded(it))),
		hull: net.hull,
		edges: Array.from({ length: net.hull }, (_, vertex) => [vertex * 2, ((vertex + 1) % net.hull) * 2]).flat(),
	});
	const unseen = frames.find((frame) => !images.has(frame));
	return {
		title: `Turn ${described} into a mesh of ${counted(uvs.length, "vertex", "vertices")}`,
		edits,
		sideEffects:
			unseen === undefined
				? []
				: [`No art was found for ${quote(unseen)}, so the mesh may cover pixels that an atlas strips from it.`],
	};
}

/** A region draws only what the packer kept. A mesh that reached further would show its neighbours on the page. */
function keptBox(frames: readonly string[], images: RegionImages): UvBox | Refusal {
	const found = frames.flatMap((name) => (images.has(name) ? { name, ...WHOLE_IMAGE, ...images.get(name)?.kept } : []));
	const [first] = found;
	if (!first) return WHOLE_IMAGE;
	const empty = found.find(
		({ left, top, right, bottom }) => !(right > left && bottom > top && Number.isFinite(right + top)),
	);
	if (empty) return { refusal: `The atlas gives ${quote(empty.name)} no size.` };
	const sides = ["left", "top", "right", "bottom"] as const;
	const other = found.find((box) => sides.some((side) => tidy(box[side]) !== tidy(first[side])));
	if (!other) return first;
	return {
		refusal: `The atlas strips the frames ${quote(first.name)} and ${quote(other.name)} differently, so no one mesh fits both. Pack it with white space stripping off.`,
	};
}

function cellsOf({ columns, rows }: Fields, aspect: number): Cells {
	const across = columns ?? (rows ? rows * aspect : USUAL_CELLS * Math.min(1, aspect));
	const whole = (count: number): number => clamped(Math.round(count), 1, MOST_CELLS);
	return { columns: whole(across), rows: whole(rows ?? (across / aspect || USUAL_CELLS)) };
}

function tracedNet(frames: readonly string[], images: RegionImages, cells: Cells): Net | Refusal {
	const unread = frames.find((frame) => !images.get(frame)?.mask);
	if (unread !== undefined) {
		return {
			refusal: `An outline is traced from pixels, and no image was found for ${quote(unread)}. A grid needs none.`,
		};
	}
	const masks = frames.flatMap((frame) => images.get(frame)?.mask ?? []);
	const outline = traceOutline(masks);
	if (!outline || !masks[0])
		return { refusal: `The image ${quote(frames[0] ?? "")} is wholly transparent, so it has no outline.` };
	return outlineNet(outline, cells, masks[0]);
}

const ORDER = [
	"type",
	"name",
	"path",
	"color",
	"sequence",
	"uvs",
	"triangles",
	"vertices",
	"hull",
	"edges",
	"width",
	"height",
];

/** A region mostly fits on one line, and a mesh does not: it is then laid out anew, like its neighbours. */
function rewrite(node: JsonNode, changes: Changes): TextEdit[] {
	if (/[\r\n]/.test(node.text)) return patchMembers(node, changes, ORDER);
	const members = Object.fromEntries(node.members().map((member) => [member.name, plainValue(member)]));
	return [replaceValue(node, printInside(node.parent ?? node, withoutRemoved({ ...members, ...changes }, ORDER)))];
}
