import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import { otherSide, SIDES, type Side, type Source } from "../protocol/merge";
import type { AttachmentAddress } from "../protocol/subject";
import { trimmedRun } from "../refactor/mesh/deform-keys";
import { keyedOrder } from "../refactor/slots/draw-orders";
import { displacementsOf, readDeform } from "../rig/deform";
import { type DrawOrderChange, readDrawOrder } from "../rig/draw-order";
import type { Rig } from "../rig/rig";
import { timelineAround } from "../rig/timelines";
import { isSameOrder, movedIn, placesIn, weave } from "./merge-order";
import { namesOf } from "./merged-setup";
import { EXPORT_ROUNDING, type Pass } from "./pass";
import { isSpeltAlike } from "./spelt-alike";
import type { Members, Spot, Unit } from "./spot";

const RUN = ["offset", "vertices"];

/** What a deform key does to its mesh. It is carried onto the mesh that the merge kept. */
export function runUnit(pass: Pass, spot: Spot, address: AttachmentAddress): Unit {
	const displacementsIn = (source: Source): number[] | undefined => {
		const node = spot.nodes[source];
		const deform = node?.parent && deformOf(node.parent, pass.rigs[source]);
		const key = deform?.keys[Number(node?.key)];
		return key && deform?.layout && displacementsOf(key, deform.layout);
	};
	const isSame = (one: Source, other: Source): boolean => {
		if (isWrittenAlike(spot, RUN, one, other)) return true;
		const [first, second] = [displacementsIn(one), displacementsIn(other)];
		if (!first || !second) return false;
		const forth = pass.setup.carry(one, other, address);
		if (!forth) return isEach(first, second, (a, b) => pass.isSameNumber(a, b, [one, other]));
		// Only the way to the mesh with fewer vertices estimates nothing.
		const back = pass.setup.carry(other, one, address);
		return (
			isEach(forth.displacements(first), second, isNear) || isEach(back?.displacements(second) ?? [], first, isNear)
		);
	};
	const merge = (): Members => {
		const side = pass.choose(spot, isSame, () => fittingSide(pass, spot, RUN));
		const carry = spot.nodes[side]?.member("vertices") && pass.setup.carry(side, "merged", address);
		const own = carry && displacementsIn(side);
		if (!carry || !own) return pass.writer.members(side, spot, RUN);
		if (carry.notice) pass.notices.add(carry.notice);
		return pass.writer.printed(spot, trimmedRun(carry.displacements(own), carry.vertexCount));
	};
	return { names: RUN, isSame, merge };
}

const deformOf = memoised((keys: JsonNode, rig: Rig) => {
	const timeline = timelineAround(rig, keys);
	return timeline && readDeform(rig, timeline);
});

function isEach(one: readonly number[], other: readonly number[], test: (a: number, b: number) => boolean): boolean {
	return one.length === other.length && one.every((value, at) => test(value, other[at] ?? Number.NaN));
}

/** Both were rounded. */
function isNear(one: number, other: number): boolean {
	return Math.abs(one - other) < 2 * EXPORT_ROUNDING;
}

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
	const merge = (): Members => {
		const side = pass.choose(spot, isSame, () => fittingSide(pass, spot, OFFSETS));
		if (pass.setup.fits(side, spot.path)) return pass.writer.members(side, spot, OFFSETS);
		const [own, others, old] = [namedBy(side), namedBy(otherSide(side)), namedBy("base")];
		for (const name of own) {
			if (old.has(name) || pass.setup.rig.slots.get(name)) continue;
			pass.losses.push({ symbol: { kind: "slot", name }, use: () => spot.path });
		}
		// A slot that is new to this side goes where the other side's key puts it.
		const isNew = (slot: string): boolean => others.has(slot) && !pass.rigs[side].slots.get(slot);
		const isNamed = (slot: string): boolean => own.has(slot) || isNew(slot);
		const isAnchor = (slot: string): boolean => !isNamed(slot) && !others.has(slot);
		const places = placesIn(weave(orderIn(side), orderIn(otherSide(side)), isNew, isAnchor));
		const offsets = namesOf(pass.setup.rig, "slots").flatMap((slot, place) =>
			isNamed(slot) ? { slot, offset: (places.get(slot) ?? place) - place } : [],
		);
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

export function isWrittenAlike({ nodes }: Spot, names: readonly string[], one: Source, other: Source): boolean {
	return names.every((name) => isSpeltAlike(nodes[one]?.member(name), nodes[other]?.member(name)));
}

/** Between two that mean the same: the one whose numbers can stay as they are. */
export function fittingSide({ setup, writer }: Pass, { path, nodes }: Spot, names: readonly string[]): Side {
	const [first, second] = SIDES.filter((side) => setup.fits(side, path));
	if (first && !second) return first;
	return writer.respeller((source) => names.map((name) => nodes[source]?.member(name)?.text).join());
}
