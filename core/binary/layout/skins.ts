import { CONSTRAINT_KINDS } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { color, putText, references } from "../members";
import type { Transcoder } from "../transcoder";
import { type AttachmentContext, attachment } from "./attachment";
import { listedKinds } from "./constraints";

/** The default skin, which is only its attachments, and then the others. */
export function skins(io: Transcoder): void {
	const { edition, wire } = io;
	io.section("skins", edition.skinParts ? "array" : "object", () => {
		const all = io.children();
		// No slots mean no default skin, so an empty one is kept as one of the others.
		const first = all.find((node) => nameOf(node) === "default" && node.member("attachments")?.length);
		const others = all.filter((node) => node !== first);
		for (const node of first ? [first, ...others] : others) io.skins.add(nameOf(node));
		const context: AttachmentContext = { links: [], linkedSlots: linkedSlots(io, all), skin: "", slot: "", key: "" };

		let index = 0;
		const skin = (name: string, node: JsonNode | undefined, slotCount?: number): void => {
			io.open(edition.skinParts ? index : name, "object", node);
			io.skins.add(name, index++);
			context.skin = name;
			const waiting = context.links.length;
			if (edition.skinParts) {
				putText(io, "name", io.source?.text("name") ?? name, null);
				if (slotCount === undefined) skinParts(io);
				io.open("attachments", "object", io.peek("attachments"));
				attachments(io, context, slotCount);
				// spine-cpp 3.8 needs the member.
				io.close(!edition.numericHash);
				io.sink?.sort(ORDER);
			} else attachments(io, context, slotCount);
			if (context.links.length === waiting) io.sink?.finish();
			io.close();
		};
		const slotCount = wire.count(first?.member("attachments")?.length ?? 0);
		if (slotCount > 0) skin("default", first, slotCount);
		for (let other = 0, count = wire.count(others.length); other < count; other++) {
			const name = nameOf(others[other]);
			skin(io.required(edition.packed ? wire.string(name) : io.shared(name)), others[other]);
		}
		for (const finish of context.links) finish();
	});
}

const ORDER = ["name", "color", "bones", ...CONSTRAINT_KINDS, "attachments"];

function nameOf(skin: JsonNode | undefined): string {
	return skin?.member("name")?.string ?? "";
}

function skinParts(io: Transcoder): void {
	if (io.edition.treeLooks) io.forEditor(() => color(io, "color", 0xfe9e4fff));
	references(io, "bones", io.bones);
	if (io.edition.constraintsInOneList) constraintsOfAnyKind(io);
	else for (const kind of listedKinds(io)) references(io, kind, io.constraints[kind]);
}

/** The binary has one list, and the JSON one for each kind. */
function constraintsOfAnyKind(io: Transcoder): void {
	const { wire, sink, constraints } = io;
	const wanted = CONSTRAINT_KINDS.flatMap((kind) =>
		(io.source?.take(kind)?.items() ?? []).map((item) => io.indexOf(constraints[kind], item.string ?? "")),
	);
	const indices = Array.from({ length: wire.count(wanted.length) }, (_, turn) => {
		const index = wire.varint(wanted[turn] ?? 0);
		const exists = CONSTRAINT_KINDS.some((kind) => constraints[kind].all[index] !== undefined);
		return exists ? index : io.fail(`there is no constraint number ${index >>> 0}`);
	});
	for (const kind of CONSTRAINT_KINDS) {
		sink?.open(kind, "array");
		for (const [turn, name] of indices.flatMap((index) => constraints[kind].all[index] ?? []).entries()) {
			sink?.text(turn, name);
		}
		sink?.close(false);
	}
}

function attachments(io: Transcoder, context: AttachmentContext, slotCount: number | undefined): void {
	const inSlot = (slot: string): void => {
		context.slot = slot;
		io.entries(
			(key) => io.required(io.shared(key)),
			"object",
			(key) => {
				context.key = key;
				attachment(io, context);
			},
		);
	};
	io.entries((slot) => io.index(io.slots, slot), "object", inSlot, io.children(), slotCount);
}

/** Finds the other slots that a mesh's timelines play in, which the JSON leaves for its reader to work out. */
function linkedSlots(io: Transcoder, all: readonly JsonNode[]): AttachmentContext["linkedSlots"] {
	const found = new Map<string, Set<string>>();
	for (const slot of io.edition.linksAcrossSlots
		? all.flatMap((skin) => skin.member("attachments")?.members() ?? [])
		: []) {
		for (const link of slot.members()) {
			const [skin, from, source] = ["skin", "slot", "source"].map((name) => link.member(name)?.string);
			if (!source || !from || from === slot.name || link.member("timelines")?.boolean === false) continue;
			const mesh = JSON.stringify([skin || "default", from, source]);
			found.set(mesh, (found.get(mesh) ?? new Set<string>()).add(slot.name));
		}
	}
	return ({ skin, slot, key }) => [...((found.size > 0 && found.get(JSON.stringify([skin, slot, key]))) || [])];
}
