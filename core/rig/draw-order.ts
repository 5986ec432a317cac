import type { JsonNode } from "../json/json-node";
import type { Rig } from "./rig";
import type { Key, Timeline } from "./timelines";

/** One key's `offsets`, against the order that they are relative to. */
export interface DrawOrderChange {
	readonly key: Key;
	/** How many slots take part: all of the rig's, or those of the key's folder. */
	readonly slotCount: number;
	/** Those that name a slot of the rig. */
	readonly moves: readonly SlotMove[];
}

export interface SlotMove {
	readonly node: JsonNode;
	readonly slot: string;
	/** The slot's setup place, or -1 when its folder does not list it. */
	readonly from: number;
	/** NaN unless `offset` is a whole number. */
	readonly to: number;
}

export function readDrawOrder(rig: Rig, timeline: Timeline): DrawOrderChange[] {
	const inFolder = timeline.kind.name === "drawOrderFolder";
	const folder = inFolder ? timeline.node.parent?.member("slots") : undefined;
	if (inFolder && folder?.kind !== "array") return [];
	const listed = folder?.items().map((item, index) => [item.string, index] as const);
	const placeInFolder = listed && new Map(listed.toReversed());
	return timeline.keys.map((key) => {
		const moves: SlotMove[] = [];
		for (const node of key.node.member("offsets")?.items() ?? []) {
			const slot = rig.slots.get(node.member("slot")?.string);
			if (!slot) continue;
			const from = placeInFolder ? (placeInFolder.get(slot.name) ?? -1) : slot.index;
			const offset = node.numberOr("offset", Number.NaN);
			moves.push({
				node,
				slot: slot.name,
				from,
				to: from >= 0 && Number.isInteger(offset) ? from + offset : Number.NaN,
			});
		}
		return { key, slotCount: listed?.length ?? rig.slots.all.length, moves };
	});
}
