import { memoised } from "../../base/memoised";
import type { JsonNode } from "../../json/json-node";
import { ALWAYS, color, reference, references, WHITE, whole } from "../members";
import { Names } from "../names";
import type { Transcoder } from "../transcoder";
import { type EventValues, eventKey } from "./events";
import { type KeyLayout, keys } from "./keys";
import { type TimelineKinds, timelinesOf } from "./timelines";

export function animation(io: Transcoder, eventValues: EventValues): void {
	const timelines = (): number => {
		const before = io.timelines;
		allTimelines(io, eventValues);
		return io.timelines - before;
	};
	if (io.edition.channelCurves) io.wire.total(timelines);
	else timelines();
	if (io.edition.moreTreeLooks) io.forEditor(() => color(io, "color", WHITE));
}

const layoutsOf = memoised(timelinesOf);

function allTimelines(io: Transcoder, eventValues: EventValues): void {
	const { edition, constraints, wire } = io;
	const layouts = layoutsOf(edition);
	const byPart = (section: string, key: (name: string) => string, kinds: TimelineKinds): void =>
		io.section(section, "object", () => io.entries(key, "object", () => timelinesOfPart(io, kinds)));
	const byConstraint = (kind: "ik" | "transform"): void =>
		io.section(kind, "object", () =>
			io.entries(among(io, constraints[kind]), "array", () => keys(io, layouts[kind]), withKeys(io)),
		);
	// 0 stands for every physics constraint, which the JSON calls "".
	const physics = (name: string): string => {
		const index = wire.varint(name === "" ? 0 : io.indexOf(constraints.physics, name) + 1);
		return index === 0 ? "" : io.named(constraints.physics, index - 1);
	};

	byPart("slots", among(io, io.slots), layouts.slot);
	byPart("bones", among(io, io.bones), layouts.bone);
	byConstraint("ik");
	byConstraint("transform");
	byPart(edition.terseJson ? "path" : "paths", among(io, constraints.path), layouts.path);
	if (edition.physics) byPart("physics", physics, layouts.physics);
	if (edition.constraintsInOneList) byPart("slider", among(io, constraints.slider), layouts.slider);
	io.section(edition.sequences ? "attachments" : "deform", "object", () =>
		io.entries(among(io, io.skins), "object", () =>
			io.entries(among(io, io.slots), "object", () => {
				if (edition.sequences) attachmentTimelines(io, layouts.attachment);
				else io.entries(attachmentKey(io), "array", () => keys(io, layouts.deform), withKeys(io));
			}),
		),
	);
	const drawOrder = io.peek("draworder") && !io.peek("drawOrder") && edition.curveMembers ? "draworder" : "drawOrder";
	io.section(drawOrder, "array", () => keys(io, drawOrderKey(io.slots)));
	if (edition.drawOrderFolders) io.list("drawOrderFolder", () => drawOrderFolder(io));
	io.section("events", "array", () => keys(io, eventKey(eventValues)));
}

function among(io: Transcoder, names: Names): (name: string) => string {
	return (name) => io.index(names, name);
}

function attachmentKey(io: Transcoder): (key: string) => string {
	return (key) => io.required(io.shared(key));
}

/** A binary cannot hold a timeline that has no keys. */
function withKeys(io: Transcoder, kinds?: TimelineKinds, nodes = io.children()): readonly JsonNode[] {
	return nodes.filter(({ name, length }) => length > 0 && (!kinds || (name !== "" && kinds.names.includes(name))));
}

function timelinesOfPart(io: Transcoder, kinds: TimelineKinds): void {
	const nodes = withKeys(io, kinds);
	for (let index = 0, count = io.wire.count(nodes.length); index < count; index++) timeline(io, kinds, nodes[index]);
}

function timeline(io: Transcoder, { names, layouts }: TimelineKinds, node: JsonNode | undefined): void {
	const name = io.word(names, node?.name ?? "", "timeline type", (index) => io.wire.byte(index));
	io.open(name, "array", node);
	keys(io, layouts[name] as KeyLayout);
	io.close();
}

/** The binary names the attachment before each of its timelines, and the JSON once for them all. */
function attachmentTimelines(io: Transcoder, kinds: TimelineKinds): void {
	const nodes = io.children().flatMap((attachment) => withKeys(io, kinds, attachment.members()));
	const places = new Map<string, Transcoder["place"]>();
	for (let index = 0, count = io.wire.count(nodes.length); index < count; index++) {
		const node = nodes[index];
		const key = attachmentKey(io)(node?.parent?.name ?? "");
		if (!places.has(key)) {
			io.open(key, "object", node?.parent);
			places.set(key, io.place);
			io.close();
		}
		io.revisit(places.get(key), () => timeline(io, kinds, node));
	}
}

function drawOrderKey(slots: Names): KeyLayout {
	return {
		channels: 0,
		values: (io) =>
			io.list("offsets", () => {
				reference(io, "slot", slots);
				whole(io, "offset", ALWAYS);
			}),
	};
}

/** Its keys count slots within the folder. */
function drawOrderFolder(io: Transcoder): void {
	const slots = new Names("slot of the folder");
	for (const name of references(io, "slots", io.slots, true)) slots.add(name);
	io.open("keys", "array", io.peek("keys"));
	keys(io, drawOrderKey(slots));
	io.close();
}
