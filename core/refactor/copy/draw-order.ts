import { groupBy } from "../../base/group-by";
import type { DrawOrderChange } from "../../rig/draw-order";
import { keyedOrder } from "../slots/draw-orders";

export type Offset = { readonly slot: string; readonly offset: number };

/**
 * A draw order key's offsets for other slots. An offset counts places, so it cannot be kept. Each slot that the key moves
 * goes just in front of the same slot as before, and the slots that it leaves alone keep the new setup order.
 * `counterpart` gives the new name of an old slot.
 */
export function offsetsAmong(
	newSetup: readonly string[],
	oldSetup: readonly string[],
	change: DrawOrderChange,
	counterpart: (slot: string) => string | null,
): Offset[] {
	const present = new Set<string | null>(newSetup);
	const moved = new Set(change.moves.map(({ slot }) => counterpart(slot)));
	const order = [...new Set(keyedOrder(oldSetup, change).map(counterpart))].filter((slot) => present.has(slot));
	let anchor: string | null = null;
	const inFrontOf = groupBy(order, (slot) => {
		if (moved.has(slot)) return anchor;
		anchor = slot;
		return undefined;
	});
	const keyed = [null, ...newSetup.filter((slot) => !moved.has(slot))]
		.flatMap((slot) => [slot, ...(inFrontOf.get(slot) ?? [])])
		.slice(1);
	const places = new Map(keyed.map((slot, place) => [slot, place]));
	return newSetup.flatMap((slot, place) =>
		moved.has(slot) ? [{ slot, offset: (places.get(slot) ?? place) - place }] : [],
	);
}
