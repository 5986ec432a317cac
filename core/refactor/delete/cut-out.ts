import { placeOf } from "../../format/place-of";
import { SKELETON } from "../../format/table/skeleton";
import { type NameUse, walkFormat } from "../../format/walk-format";
import { removeChildren, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { attachmentScope } from "../../rig/attachment-scope";
import { attachmentAt, attachmentsInSlot } from "../../rig/attachments";
import { declarationsOf, type Rig } from "../../rig/rig";
import { ancestry } from "../../rig/timelines";
import { type Doomed, lastSlotLeft } from "./doomed";

/** Removes the doomed parts, every mention of them, and the containers that this leaves empty. */
export function cutOut(rig: Rig, doomed: Doomed): TextEdit[] {
	const cuts: JsonNode[] = [];
	const changes: TextEdit[] = [];
	const visit = (use: NameUse): void => {
		if (!namesDoomed(rig, use, doomed)) return;
		const outcome = outcomeOf(rig, use, doomed);
		if (typeof outcome === "string") changes.push(replaceValue(use.node, outcome));
		else cuts.push(outcome);
	};
	walkFormat(rig.json.root, SKELETON, rig.version, { name: visit });
	const gone = withEmptied(rig, cuts);
	const isGone = (node: JsonNode): boolean => ancestry(node).some(({ start }) => gone.has(start));
	return [
		...removeChildren([...gone.values()].filter(({ parent }) => !parent || !isGone(parent))),
		...changes.filter(({ start }) => !isGone(rig.json.nodeAt(start))),
	];
}

function namesDoomed(rig: Rig, { node, type, name, part }: NameUse, doomed: Doomed): boolean {
	if (type.of !== "attachment") return doomed.has(declarationsOf(rig, type.of).get(name));
	const scope = attachmentScope(rig, node, part);
	if (!scope) return false;
	if (scope.skin !== undefined) return doomed.has(attachmentAt(rig, { ...scope, skin: scope.skin, key: name }));
	// A slot asks for a key that any skin may fill.
	const fillers = attachmentsInSlot(rig, scope.slot).get(name);
	return fillers?.every((attachment) => doomed.has(attachment)) ?? false;
}

/** The node to cut for a mention of something doomed, or the JSON to put in the mention's place. */
function outcomeOf(rig: Rig, { node, type, name, part }: NameUse, doomed: Doomed): JsonNode | string {
	if (part === "name" || typeof node.key === "number") return node;
	// Only 3.8 needs the null, to tell a key that shows nothing.
	if (type.of === "attachment") return node.key === "name" && rig.version === "3.8" ? "null" : node;
	const end = node.key === "end" ? rig.slots.get(name) : undefined;
	if (!end) return node.parent ?? node;
	const newEnd = lastSlotLeft(rig, end, doomed);
	return newEnd ? JSON.stringify(newEnd.name) : node;
}

/** By where each starts. An empty list of keys breaks some runtimes, and no export has an empty container. */
function withEmptied(rig: Rig, cuts: readonly JsonNode[]): Map<number, JsonNode> {
	const gone = new Map<number, JsonNode>();
	const childrenLeft = new Map<number, number>();
	const cut = (node: JsonNode): void => {
		const { parent } = node;
		if (!parent || gone.has(node.start)) return;
		gone.set(node.start, node);
		const left = (childrenLeft.get(parent.start) ?? parent.length) - 1;
		childrenLeft.set(parent.start, left);
		if (left > 0) return;
		const place = placeOf(parent, rig.version);
		// A key or an animation means something even when empty. A draw order folder cannot do without its slots.
		if (place?.field?.required) cut(parent.parent ?? parent);
		else if (place?.type.kind !== "object" || place.type.holds === "timelines") cut(parent);
	};
	for (const node of cuts) cut(node);
	return gone;
}
