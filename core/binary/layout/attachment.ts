import { ATTACHMENT } from "../../format/table/attachments";
import {
	ALWAYS,
	bit,
	boolean,
	color,
	flag,
	float,
	floatIf,
	floats,
	NO_FLAGS,
	putText,
	reference,
	sharedText,
	WHITE,
	whole,
} from "../members";
import type { Transcoder } from "../transcoder";
import { meshEdges, meshShape, outline } from "./vertices";

export interface AttachmentContext {
	skin: string;
	slot: string;
	key: string;
	/** What is left to do for each link to a later skin, once that has its name. */
	readonly links: (() => void)[];
	linkedSlots(mesh: AttachmentContext): readonly string[];
}

export function attachment(io: Transcoder, context: AttachmentContext): void {
	const { wire, source } = io;
	const flags = io.edition.packed ? wire.flags() : NO_FLAGS;
	if (isThere(io, flags, 8, "name")) sharedText(io, "name");
	source?.take("type");
	const wanted = (source?.place && ATTACHMENT.variantOf(source.place)) ?? "";
	const move = (index: number): number => (flags === NO_FLAGS ? wire.byte(index) : wire.bits(flags, 0b111, index));
	const type = io.word(TYPES, wanted, "attachment type", move) as keyof typeof LAYOUTS;
	putText(io, "type", type, "region");
	LAYOUTS[type](io, flags, context);
	io.sink?.sort(type === "region" || type === "mesh" || type === "linkedmesh" ? IMAGE_ORDER : SHAPE_ORDER);
}

/** In the order of their numbers. */
const LAYOUTS = { region, boundingbox, mesh, linkedmesh, path, point, clipping };
const TYPES = Object.keys(LAYOUTS);

const IMAGE_ORDER = [
	...["name", "type", "path", "color", "x", "y", "scaleX", "scaleY", "rotation"],
	...["uvs", "triangles", "vertices", "hull", "edges"],
	...["skin", "slot", "parent", "source", "deform", "timelines", "width", "height", "sequence"],
];
const SHAPE_ORDER = [
	...["name", "type", "end", "convex", "inverse", "closed", "constantSpeed", "lengths"],
	...["vertexCount", "vertices", "x", "y", "rotation", "color"],
];

/** Whether the binary has a member: always without flags, and otherwise if the JSON has it. */
function isThere(io: Transcoder, flags: number, mask: number, name: string): boolean {
	return flags === NO_FLAGS || bit(io, flags, mask, (io.peek(name)?.kind ?? "null") !== "null");
}

function booleanOrFlag(io: Transcoder, flags: number, mask: number, name: string, absent: boolean): void {
	if (flags === NO_FLAGS) boolean(io, name, absent);
	else flag(io, flags, mask, name, absent);
}

/** What the attachments with an image start with, when they have flags. */
function image(io: Transcoder, flags: number): void {
	if (isThere(io, flags, 16, "path")) sharedText(io, "path");
	if (isThere(io, flags, 32, "color")) color(io, "color", WHITE, flags !== NO_FLAGS);
	if (flags !== NO_FLAGS) sequence(io, flags);
}

function sequence(io: Transcoder, flags: number): void {
	if (!io.edition.sequences) return;
	const wanted = io.peek("sequence")?.kind === "object";
	if (!(flags === NO_FLAGS ? io.wire.byte(+wanted) : bit(io, flags, 64, wanted))) return;
	io.section("sequence", "object", () => {
		whole(io, "count", ALWAYS);
		whole(io, "start", 1);
		whole(io, "digits", 0);
		whole(io, "setup", 0);
	});
}

function region(io: Transcoder, flags: number): void {
	if (flags === NO_FLAGS) {
		sharedText(io, "path");
		float(io, "rotation", 0);
	} else {
		image(io, flags);
		floatIf(io, flags, 128, "rotation");
	}
	float(io, "x", 0);
	float(io, "y", 0);
	float(io, "scaleX", 1);
	float(io, "scaleY", 1);
	float(io, "width", ALWAYS);
	float(io, "height", ALWAYS);
	if (flags !== NO_FLAGS) return;
	color(io, "color", WHITE);
	sequence(io, flags);
}

function mesh(io: Transcoder, flags: number, context: AttachmentContext): void {
	image(io, flags);
	meshShape(io, flags);
	if (flags === NO_FLAGS) sequence(io, flags);
	if (io.edition.linksAcrossSlots) {
		const slots = context.linkedSlots(context);
		for (let turn = 0, count = io.wire.count(slots.length); turn < count; turn++) io.index(io.slots, slots[turn] ?? "");
	}
	io.forEditor(() => {
		meshEdges(io);
		imageSize(io);
	});
}

function linkedmesh(io: Transcoder, flags: number, { slot, links }: AttachmentContext): void {
	const { edition, source } = io;
	const inherits = edition.sequences ? "timelines" : "deform";
	image(io, flags);
	if (edition.linksAcrossSlots) putText(io, "slot", io.index(io.slots, source?.take("slot")?.string || slot), slot);
	if (flags === NO_FLAGS) sharedText(io, "skin");
	else {
		const { place } = io;
		const skin = io.wire.count(io.indexOf(io.skins, source?.take("skin")?.string || "default"), 0);
		const name = (): void => {
			putText(io, "skin", io.named(io.skins, skin), "default");
			io.sink?.sort(IMAGE_ORDER);
		};
		if (skin < io.skins.all.length) name();
		else links.push(() => io.revisit(place, name));
	}
	io.required(sharedText(io, edition.linksAcrossSlots ? "source" : "parent"));
	booleanOrFlag(io, flags, 128, inherits, true);
	if (flags === NO_FLAGS) sequence(io, flags);
	io.forEditor(() => imageSize(io));
}

function imageSize(io: Transcoder): void {
	float(io, "width", 0);
	float(io, "height", 0);
}

function boundingbox(io: Transcoder, flags: number): void {
	outline(io, flags, 16);
	io.forEditor(() => color(io, "color", 0x60f000ff));
}

function path(io: Transcoder, flags: number): void {
	booleanOrFlag(io, flags, 16, "closed", false);
	booleanOrFlag(io, flags, 32, "constantSpeed", true);
	floats(io, "lengths", Math.floor(outline(io, flags, 64) / 3));
	io.forEditor(() => color(io, "color", 0xff7f00ff));
}

function point(io: Transcoder): void {
	float(io, "rotation", 0);
	float(io, "x", 0);
	float(io, "y", 0);
	io.forEditor(() => color(io, "color", 0xf1f100ff));
}

function clipping(io: Transcoder, flags: number, { slot }: AttachmentContext): void {
	// A binary must name an end. A clip that ends at its own slot never does, like one that names none.
	reference(io, "end", io.slots, slot);
	outline(io, flags, 16);
	if (io.edition.convexClipping) {
		flag(io, flags, 32, "convex");
		flag(io, flags, 64, "inverse");
	}
	io.forEditor(() => color(io, "color", 0xce3a3aff, true));
}
