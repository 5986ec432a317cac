import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import { otherSide, type Side, type Source } from "../protocol/merge";
import { keyedOrder } from "../refactor/slots/draw-orders";
import { type DrawOrderChange, readDrawOrder } from "../rig/draw-order";
import type { Rig } from "../rig/rig";
import { timelineAround } from "../rig/timelines";
import { isSameOrder, movedIn, placesIn, weave } from "./merge-order";
import { namesOf } from "./merged-setup";
import type { Pass } from "./pass";
import type { Members, Spot } from "./spot";
import { fittingSide, isWrittenAlike, type Unit } from "./unit";

const OFFSETS = ["offsets"];

/** The order that a draw order key gives the slots. Its offsets are worked out anew for the merged slots. */
export function offsetsUnit(pass: Pass, spot: Spot): Unit {
	const changeIn = (source: Source): DrawOrderChange | undefined => {
		const node = spot.nodes[source];
		return node?.parent && drawOrderOf(node.parent, pass.rigs[source])[Number(node.key)];
	};
	const namedBy = (source: Source): Set<string> => new Set(changeIn(source)?.moves.map(({ slot }) => slot));
	const orderIn = (source: Source): string[] => carriedOrder(pass.rigs[source], changeIn(source), pass.setup.rig);
	const isSame = (one: Source, other: Source): boolean => {
		if (isWrittenAlike(spot, OFFSETS, one, other)) return true;
		const isInBoth = (slot: string): boolean => [one, other].every((source) => pass.rigs[source].slots.get(slot));
		return isSameOrder(orderIn(one).filter(isInBoth), orderIn(other).filter(isInBoth));
	};
	const isNewTo = (side: Side, slot: string): boolean => !pass.rigs[side].slots.get(slot);
	/** A slot that this side does not know goes where the other side's key has it. */
	const withNewSlots = (side: Side): string[] => {
		const [order, guide] = [orderIn(side), orderIn(otherSide(side))];
		if (!spot.nodes[otherSide(side)]) return order;
		const [own, others, moved] = [namedBy(side), namedBy(otherSide(side)), movedIn(order, guide)];
		const isAnchor = (slot: string): boolean => !moved.has(slot) || !(own.has(slot) || others.has(slot));
		return weave(order, guide, (slot) => isNewTo(side, slot), isAnchor);
	};
	const merge = (): Members => {
		const side = pass.choose(spot, isSame, () => fittingSide(pass, spot, OFFSETS));
		if (pass.setup.fits(side, spot.path)) return pass.writer.members(side, spot, OFFSETS);
		const [own, others, old] = [namedBy(side), namedBy(otherSide(side)), namedBy("base")];
		for (const name of own) {
			if (old.has(name) || pass.setup.rig.slots.get(name)) continue;
			pass.losses.push({ symbol: { kind: "slot", name }, use: () => spot.path });
		}
		const setup = namesOf(pass.setup.rig, "slots");
		const order = withNewSlots(side);
		const strays = movedIn(
			order.filter((slot) => !own.has(slot) && !(isNewTo(side, slot) && others.has(slot))),
			setup,
		);
		const places = placesIn(order);
		const offsets = setup.flatMap((slot, place) => {
			const isNamed = own.has(slot) || strays.has(slot) || (isNewTo(side, slot) && others.has(slot));
			return isNamed ? { slot, offset: (places.get(slot) ?? place) - place } : [];
		});
		const written = changeIn(side)?.moves.map(({ slot, from, to }) => ({ slot, offset: to - from })) ?? [];
		if (JSON.stringify(offsets) === JSON.stringify(written)) return pass.writer.members(side, spot, OFFSETS);
		return pass.writer.printed(spot, { offsets: offsets.length > 0 ? offsets : undefined });
	};
	return { names: OFFSETS, isSame, merge };
}

const drawOrderOf = memoised((keys: JsonNode, rig: Rig) => {
	const timeline = timelineAround(rig, keys);
	return timeline ? readDrawOrder(rig, timeline) : [];
});

/** A key's order, of the merged slots. One that is new or has moved goes behind the next that the key leaves alone. */
function carriedOrder(rig: Rig, change: DrawOrderChange | undefined, merged: Rig): string[] {
	const [before, now] = [namesOf(rig, "slots"), namesOf(merged, "slots")];
	if (!change) return now;
	const named = new Set(change.moves.map(({ slot }) => slot));
	const isLeftAlone = (slot: string): boolean => !named.has(slot);
	const moved = movedIn(now.filter(isLeftAlone), before);
	const kept = keyedOrder(before, change).filter((slot) => merged.slots.get(slot));
	return weave(kept, now, (slot) => moved.has(slot), isLeftAlone);
}
