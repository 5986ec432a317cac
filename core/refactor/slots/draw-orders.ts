import { reorderChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { type DrawOrderChange, readDrawOrder } from "../../rig/draw-order";
import type { Rig } from "../../rig/rig";
import type { Timeline } from "../../rig/timelines";
import { brokenAt } from "../broken-at";
import { placeOptions } from "../names";
import type { PickList } from "../refactoring";
import { setNumber } from "../set-numbers";
import { timelinesUnder } from "../timelines-under";

/**
 * Gives every draw order key the offsets that keep its order once the slots are as in `setup`. The `newcomer` was
 * inserted or moved, and takes its new place in each key that does not name it.
 */
export function followSlots(rig: Rig, setup: readonly string[], newcomer?: string): TextEdit[] {
	const all = rig.slots.all.map(({ name }) => name);
	return drawOrderTimelines(rig).flatMap((timeline) => {
		const folder = folderOf(timeline)?.map((item) => item.string ?? "");
		const after = folder ? setup.filter((slot) => folder.includes(slot)) : setup;
		const setupPlace = new Map(after.map((slot, place) => [slot, place]));
		return readDrawOrder(rig, timeline).flatMap((change) => {
			const named = new Set(change.moves.map(({ slot }) => slot));
			const order = keyedOrder(folder ?? all, change).filter((slot) => setupPlace.has(slot));
			const joins = newcomer !== undefined && setupPlace.has(newcomer) && !named.has(newcomer);
			const wanted = joins
				? withNewcomer(
						order,
						newcomer,
						after.filter((slot) => !named.has(slot)),
					)
				: order;
			return change.moves.flatMap(({ node, slot }) => {
				const from = setupPlace.get(slot);
				return from === undefined ? [] : setNumber(node, "offset", wanted.indexOf(slot) - from);
			});
		});
	});
}

/** The offsets that keep each key's order once a new slot follows this one everywhere, with this one's offsets. */
export function makeRoomInFrontOf(rig: Rig, slot: string): TextEdit[] {
	return drawOrderTimelines(rig).flatMap((timeline) => {
		const setup = folderOf(timeline)?.map((item) => item.string ?? "") ?? rig.slots.all.map(({ name }) => name);
		const setupPlace = setup.indexOf(slot);
		return (setupPlace < 0 ? [] : readDrawOrder(rig, timeline)).flatMap((change) => {
			const keyedPlace = keyedOrder(setup, change).indexOf(slot);
			return change.moves.flatMap(({ node, from, to }) =>
				setNumber(node, "offset", to + Number(to > keyedPlace) - (from + Number(from > setupPlace))),
			);
		});
	});
}

/** Puts each key's offsets, and each folder's slots, in setup order. Out of it, the runtimes never finish loading. */
export function sortBySlot(rig: Rig): TextEdit[] {
	const placeOf = (item: JsonNode): number => rig.slots.get((item.member("slot") ?? item).string)?.index ?? 0;
	return drawOrderTimelines(rig)
		.flatMap((timeline) => [folderOf(timeline), ...timeline.keys.map(({ node }) => node.member("offsets")?.items())])
		.flatMap((items = []) =>
			reorderChildren(
				items,
				items.toSorted((a, b) => placeOf(a) - placeOf(b)),
			),
		);
}

/** Slots can change places only when they, and every draw order key, are sound. */
export function brokenForSlots(rig: Rig): Refusal | undefined {
	const orders = rig.animations.all.flatMap(({ node }) =>
		node.members().filter(({ name }) => /^draworder/i.test(name)),
	);
	return brokenAt(rig, [rig.json.root.member("slots"), ...orders]);
}

export function behindWhichSlot(rig: Rig, moving?: string): PickList<string | null> {
	return { prompt: "Just behind which slot?", options: placeOptions(rig.slots.all, "In front of all", moving) };
}

function drawOrderTimelines(rig: Rig): Timeline[] {
	return timelinesUnder(rig, "drawOrder", "draworder", "drawOrderFolder");
}

function folderOf({ kind, node }: Timeline): JsonNode[] | undefined {
	return kind.name === "drawOrderFolder" ? node.parent?.member("slots")?.items() : undefined;
}

/** The slots that a key names go where it says, and the others fill the gaps in setup order. */
export function keyedOrder(setup: readonly string[], { moves }: DrawOrderChange): string[] {
	const sentTo = new Map(moves.map(({ slot, to }) => [to, slot]));
	const named = new Set(sentTo.values());
	const others = setup.filter((slot) => !named.has(slot)).reverse();
	return setup.map((_, place) => sentTo.get(place) ?? others.pop() ?? "");
}

/** It goes just behind the next slot that the key leaves alone. */
function withNewcomer(order: readonly string[], newcomer: string, leftAlone: readonly string[]): string[] {
	const others = order.filter((slot) => slot !== newcomer);
	const next = leftAlone[leftAlone.indexOf(newcomer) + 1];
	return others.toSpliced(next === undefined ? others.length : others.indexOf(next), 0, newcomer);
}
