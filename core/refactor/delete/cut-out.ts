import { groupBy } from "../../base/group-by";
import type { Occurrence } from "../../features/symbols/occurrence";
import { occurrencesOfKind } from "../../features/symbols/symbol-index";
import { outcomesIn } from "../../format/engine-needs";
import { placeOf } from "../../format/place-of";
import { CONSTRAINT_KINDS } from "../../format/types";
import { removeChildren, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { allAttachments, attachmentsInSlot, isNamedSkin, mayHaveEmptyPlaceholders } from "../../rig/attachments";
import { type Attachment, declarationsOf, type Rig, type Slot } from "../../rig/rig";
import { ancestry } from "../../rig/timelines";
import { type DeletedParts, newClipEnds } from "./dependents";

/** Removes the deleted parts, every mention of them, and the containers that this leaves empty. */
export function cutOut(rig: Rig, deleted: DeletedParts): TextEdit[] {
	const cuts: JsonNode[] = [];
	const changes = new Map<number, TextEdit>();
	const newEnds = newClipEnds(rig, deleted);
	for (const mention of mentionsOf(rig, deleted)) {
		const outcome = outcomeOf(rig, mention, newEnds);
		if (typeof outcome === "string") changes.set(mention.node.start, replaceValue(mention.node, outcome));
		else cuts.push(outcome);
	}
	const gone = withEmptied(rig, cuts);
	const isGone = (node: JsonNode): boolean => ancestry(node).some(({ start }) => gone.has(start));
	return [
		...removeChildren([...gone.values()].filter(({ parent }) => !parent || !isGone(parent))),
		...[...changes.values()].filter(({ start }) => !isGone(rig.json.nodeAt(start))),
	];
}

/** Declarations included. */
function mentionsOf(rig: Rig, deleted: DeletedParts): Occurrence[] {
	const named = (["bone", "slot", "skin", "event", "animation", ...CONSTRAINT_KINDS] as const).flatMap((kind) => {
		const names = new Set(declarationsOf(rig, kind).all.flatMap((it) => (deleted.has(it) ? it.name : [])));
		return names.size > 0 ? occurrencesOfKind(rig, kind).filter(({ name }) => names.has(name)) : [];
	});
	return [...named, ...mentionsOfAttachments(rig, deleted), ...mentionsOfEmptyPlaceholders(rig, deleted)];
}

function mentionsOfAttachments(rig: Rig, deleted: DeletedParts): Occurrence[] {
	/** What each skin has under one key of one slot. */
	const fillersOf = (slot: string, key: string): readonly Attachment[] | undefined =>
		attachmentsInSlot(rig, slot).get(key);
	const lost = groupBy(allAttachments(rig), (it) => (deleted.has(it) ? fillersOf(it.slot, it.key) : undefined));
	if (lost.size === 0) return [];
	const mentions = groupBy(occurrencesOfKind(rig, "attachment"), ({ slot = "", name }) => fillersOf(slot, name));
	return [...lost].flatMap(([fillers, gone]) => {
		const losers = new Set(gone.map(({ skin }) => skin.name));
		// A slot asks for a key without a skin, and any skin that still fills it will do.
		const isLast = gone.length === fillers.length;
		return mentions.get(fillers)?.filter(({ skin }) => (skin === undefined ? isLast : losers.has(skin))) ?? [];
	});
}

/** They go with the last skin that could have filled them. */
function mentionsOfEmptyPlaceholders(rig: Rig, deleted: DeletedParts): Occurrence[] {
	const skins = rig.skins.all.filter(isNamedSkin);
	if (skins.length === 0 || !skins.every((skin) => deleted.has(skin))) return [];
	return occurrencesOfKind(rig, "attachment").filter(({ slot = "" }) => mayHaveEmptyPlaceholders(rig, slot));
}

/** The node to cut for a mention of something deleted, or the JSON to put in the mention's place. */
function outcomeOf(
	rig: Rig,
	{ node, kind, name, part }: Occurrence,
	newEnds: ReadonlyMap<Slot | undefined, Slot>,
): JsonNode | string {
	if (part === "name" || typeof node.key === "number") return node;
	if (kind === "attachment") return node.key === "name" && TRAITS.attachmentKeyNeedsName[rig.version] ? "null" : node;
	const end = node.key === "end" ? rig.slots.get(name) : undefined;
	if (!end) return node.parent ?? node;
	const newEnd = newEnds.get(end);
	return newEnd ? JSON.stringify(newEnd.name) : node;
}

/**
 * By where each starts. An empty list of keys breaks some runtimes, and no export has an empty container. The sections
 * of the root stay, and so does what an engine needs.
 */
function withEmptied(rig: Rig, cuts: readonly JsonNode[]): Map<number, JsonNode> {
	const gone = new Map<number, JsonNode>();
	const childrenLeft = new Map<number, number>();
	const cut = (node: JsonNode): void => {
		const { parent } = node;
		if (!parent || gone.has(node.start)) return;
		gone.set(node.start, node);
		const left = (childrenLeft.get(parent.start) ?? parent.length) - 1;
		childrenLeft.set(parent.start, left);
		if (left > 0 || parent.path.length <= 1) return;
		const place = placeOf(parent, rig.version);
		if (outcomesIn(place?.field?.engines?.absent, rig.version) && place?.field?.type === place?.type) return;
		// A key or an animation means something even when empty. A draw order folder cannot do without its slots.
		if (place?.field?.required) cut(parent.parent ?? parent);
		else if (place?.type.kind !== "object" || place.type.holds === "timelines") cut(parent);
	};
	for (const node of cuts) cut(node);
	return gone;
}
