import { counted } from "../../base/wording";
import { type Place, placeInside } from "../../format/place-of";
import { SKELETON } from "../../format/table/skeleton";
import type { SymbolKind, ValueType } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { nameSpanOf } from "../symbols/occurrence";
import { namingOf } from "../symbols/symbol-index";

export interface OutlineItem extends Span {
	readonly name: string;
	readonly kind: SymbolKind | "group" | "timeline";
	readonly detail: string;
	readonly nameSpan: Span;
	readonly children: OutlineItem[];
}

export const MAX_OUTLINE_ITEMS = 5_000;

/** The rig's parts, nested as in the text but for the bones, which form their tree. Past the cap, depth is given up. */
export function outline(rig: Rig): OutlineItem[] {
	const top: OutlineItem[] = [];
	let count = 0;
	const queue = [{ node: rig.json.root, type: SKELETON as ValueType, items: top }];
	for (const { node, type, items } of queue) {
		for (const child of count < MAX_OUTLINE_ITEMS ? node.children() : []) {
			const place = placeInside(type, child, rig.version);
			const item = place && count < MAX_OUTLINE_ITEMS ? itemFor(child, place) : undefined;
			if (!place || !item) continue;
			count++;
			items.push(item);
			if (hasParts(place.type)) queue.push({ node: child, type: place.type, items: item.children });
		}
	}
	return top.map((item) => (item.name === "bones" ? { ...item, children: boneTree(rig, item.children) } : item));
}

/** Editors walk an outline recursively, so a longer chain starts again at the top. */
const DEEPEST_BONE = 64;

function itemFor(node: JsonNode, { type, name }: Place): OutlineItem | undefined {
	const declared = type.kind === "object" ? type.allFields.map((field) => field.type).find(declares)?.of : undefined;
	const isTimeline = type.kind === "list" && type.timeline !== undefined;
	if (!declared && !name && !isTimeline && !hasParts(type) && node.key !== "skeleton") return undefined;
	const { start, end } = node.fullSpan;
	return {
		start,
		end,
		name: declared ? (node.member("name")?.string ?? "") : node.name,
		kind: declared ?? name?.of ?? (isTimeline ? "timeline" : "group"),
		detail: isTimeline ? counted(node.length, "key") : detailOf(node, type, declared ?? name?.of),
		nameSpan: nameSpanOf(namingOf(node)),
		children: [],
	};
}

function declares(type: ValueType): type is Extract<ValueType, { kind: "name" }> {
	return type.kind === "name" && type.declares === true;
}

function hasParts(type: ValueType): boolean {
	if (type.kind === "list") return !type.timeline && (type.item.kind === "union" || hasNamedParts(type.item));
	return type.kind === "map" || (type.kind === "object" && (type.holds === "sections" || type.holds === "timelines"));
}

function hasNamedParts(type: ValueType): boolean {
	return type.kind === "object" && type.allFields.some((field) => declares(field.type));
}

function detailOf(node: JsonNode, type: ValueType, kind: SymbolKind | undefined): string {
	if (!kind) return node.key === "skeleton" ? (node.member("spine")?.string ?? "") : "";
	if (type.kind !== "object" || type.holds || kind === "bone" || kind === "event") return "";
	return kind === "slot" ? (node.member("bone")?.string ?? "") : type.noun;
}

function boneTree(rig: Rig, items: readonly OutlineItem[]): OutlineItem[] {
	const roots: OutlineItem[] = [];
	const depths: number[] = [];
	for (const [index, item] of items.entries()) {
		const parent = rig.bones.all[index]?.parent?.index ?? -1;
		const depth = ((depths[parent] ?? -1) + 1) % DEEPEST_BONE;
		depths.push(depth);
		(depth === 0 ? roots : items[parent]?.children)?.push(item);
	}
	return roots;
}
