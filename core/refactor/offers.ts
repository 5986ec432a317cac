import { quote } from "../base/wording";
import { isAtLeast } from "../format/versions";
import { locate } from "../preview/locate";
import type { AttachmentPart, Choice, NamedPart, Sketch } from "../protocol/intents";
import type { Span } from "../protocol/problem";
import type { Subject } from "../protocol/subject";
import { FORMAT_VERSIONS } from "../protocol/version";
import { attachmentAt, describeAttachment } from "../rig/attachments";
import type { Declared } from "../rig/declarations";
import { geometryOwner } from "../rig/links";
import { type Bone, nounOf, type Rig, type Slot } from "../rig/rig";
import { ancestry } from "../rig/timelines";

/** The edits that suit a cursor or a selection. None is worked out until it is chosen. */
export function offersAt(rig: Rig, span: Span): Choice[] {
	const [section, entry, member] = ancestry(rig.json.nodeAt(span.start));
	const subject = locate(rig, span.start);
	const here = <T extends Declared>(all: readonly T[]): T[] => all.filter(({ node }) => node.is(entry));
	return [
		...(section?.name === "skeleton" ? upgrades(rig) : []),
		...vertexOffers(rig, subject),
		...here(rig.animations.all).flatMap(({ name }) => [
			...retimings(name, subject, locate(rig, span.end)),
			...(member ? [] : [deletion({ kind: "animation", name })]),
		]),
		...here(rig.bones.all).flatMap(boneOffers),
		...here(rig.slots.all).flatMap((slot) => slotOffers(rig, slot)),
		...here(rig.skins.all).flatMap(({ name }) =>
			subject.slot ? attachmentOffers(rig, subject) : deletion({ kind: "skin", name }),
		),
		...here(rig.constraints).map(({ kind, name }) => deletion({ kind, name })),
		...here(rig.events.all).map(({ name }) => deletion({ kind: "event", name })),
	];
}

/** The edits that need no cursor, since they ask what they are for. */
export function offersAnywhere(rig: Rig): Choice[] {
	return [
		...upgrades(rig),
		offer("Retime an animation", { kind: "retime" }, "animation", "scale"),
		offer("Retime a span of an animation", { kind: "retime" }, "animation", "from", "to", "scale"),
		offer("Add a vertex to a mesh", { kind: "addVertex" }, "mesh", "between"),
		offer("Remove a vertex of a mesh", { kind: "removeVertex" }, "mesh", "vertex"),
		offer("Insert a bone", { kind: "insertBone" }, "parent", "name"),
		offer("Hang a bone from another parent", { kind: "moveBone" }, "bone", "parent"),
		offer("Move a bone in the list", { kind: "moveBone" }, "bone", "before"),
		offer("Insert a slot", { kind: "insertSlot" }, "bone", "before", "name"),
		offer("Move a slot in the draw order", { kind: "moveSlot" }, "slot", "before"),
		offer("Delete a part of the rig", { kind: "delete" }, "part"),
	];
}

function offer(title: string, known: Sketch, ...ask: string[]): Choice {
	return { label: ask.length > 0 ? `${title}…` : title, sketch: { ...known, ask } };
}

function deletion(
	part: NamedPart | AttachmentPart,
	what = "name" in part ? `${nounOf(part.kind)} ${quote(part.name)}` : "",
): Choice {
	return offer(`Delete ${what}`, { kind: "delete", part });
}

function upgrades({ version }: Rig): Choice[] {
	return FORMAT_VERSIONS.filter((to) => !isAtLeast(version, to)).map((to) =>
		offer(`Upgrade to Spine ${to}`, { kind: "upgrade", to }),
	);
}

/** A selection from one key to another is a span, and so is the way from the cursor's key to the next. */
function retimings(animation: string, start: Subject, end: Subject): Choice[] {
	const from = start.time;
	const selected = end.animation === animation && end.time !== from ? end.time : undefined;
	const to = selected ?? start.timeline?.keyTimes.find((time) => from !== undefined && time > from);
	const span = from !== undefined && to !== undefined && { from: Math.min(from, to), to: Math.max(from, to) };
	return [
		offer(`Retime ${quote(animation)}`, { kind: "retime", animation }, "scale"),
		span
			? offer(`Retime the span from ${span.from} s to ${span.to} s`, { kind: "retime", animation, ...span }, "scale")
			: offer(`Retime a span of ${quote(animation)}`, { kind: "retime", animation }, "from", "to", "scale"),
	];
}

function vertexOffers(rig: Rig, { attachment: mesh, vertex, corners, animation }: Subject): Choice[] {
	const attachment = mesh && attachmentAt(rig, mesh);
	const owner = attachment && geometryOwner(rig, attachment);
	if (owner?.kind !== "mesh" || (animation !== undefined && vertex === undefined)) return [];
	const hull = owner.node.member("hull")?.number ?? 0;
	const between = corners ?? (vertex !== undefined && vertex < hull ? [vertex, (vertex + 1) % hull] : undefined);
	const described = describeAttachment(owner);
	return [
		between
			? offer(`Add a vertex between ${between.join(", ")}`, { kind: "addVertex", mesh, between })
			: offer(`Add a vertex to ${described}`, { kind: "addVertex", mesh }, "between"),
		vertex === undefined
			? offer(`Remove a vertex of ${described}`, { kind: "removeVertex", mesh }, "vertex")
			: offer(`Remove vertex ${vertex}`, { kind: "removeVertex", mesh, vertex }),
	];
}

function attachmentOffers(rig: Rig, { attachment: address }: Subject): Choice[] {
	const attachment = address && attachmentAt(rig, address);
	return attachment ? [deletion({ kind: "attachment", ...address }, describeAttachment(attachment))] : [];
}

function boneOffers({ name, parent }: Bone): Choice[] {
	const addChild = offer(`Insert a child of ${quote(name)}`, { kind: "insertBone", parent: name }, "name");
	if (!parent) return [addChild];
	return [
		addChild,
		offer(`Insert a bone above ${quote(name)}`, { kind: "insertBone", parent: parent.name, child: name }, "name"),
		offer(`Hang ${quote(name)} from another parent`, { kind: "moveBone", bone: name }, "parent"),
		offer(`Move ${quote(name)} in the list`, { kind: "moveBone", bone: name }, "before"),
		deletion({ kind: "bone", name }),
	];
}

function slotOffers(rig: Rig, { name, index }: Slot): Choice[] {
	const next = rig.slots.all[index + 1]?.name ?? null;
	return [
		offer(`Insert a slot behind ${quote(name)}`, { kind: "insertSlot", before: name }, "bone", "name"),
		offer(`Insert a slot in front of ${quote(name)}`, { kind: "insertSlot", before: next }, "bone", "name"),
		offer(`Move ${quote(name)} in the draw order`, { kind: "moveSlot", slot: name }, "before"),
		deletion({ kind: "slot", name }),
	];
}
