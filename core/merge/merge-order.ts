import { lastAtOrBefore } from "../base/numbers";
import { otherSide, SIDES, type Side, type Three } from "../protocol/merge";

type Order = readonly string[];

/**
 * All that either side lists, with the moves of both. Where the moves contradict each other, `settle` says whose
 * order counts.
 */
export function mergeOrder(orders: Three<Order>, settle: () => Side): Order {
	if (isSameOrder(orders.ours, orders.theirs)) return orders.ours;
	const inOurs = new Set(orders.ours);
	const shared = new Set(orders.theirs.filter((id) => inOurs.has(id)));
	const sharedIn = (order: Order): Order => order.filter((id) => shared.has(id));
	const [base, ours, theirs] = [sharedIn(orders.base), sharedIn(orders.ours), sharedIn(orders.theirs)];
	const [ourMoves, theirMoves] = [movedIn(ours, base), movedIn(theirs, base)];
	const isFixed = (id: string): boolean => shared.has(id) && ourMoves.has(id) === theirMoves.has(id);
	const woven = weave(orders.ours, orders.theirs, (id) => !isFixed(id) && !ourMoves.has(id), isFixed);
	const agree = isSameOrder(ours.filter(isFixed), theirs.filter(isFixed)) && honours(woven, { base, ours, theirs });
	return agree ? woven : orderOfSide(orders, settle());
}

/** One side's order, with what only the other lists put in beside its neighbours. */
export function orderOfSide(orders: Three<Order>, side: Side): Order {
	const own = new Set(orders[side]);
	return weave(
		orders[side],
		orders[otherSide(side)],
		(id) => !own.has(id),
		(id) => own.has(id),
	);
}

/** `order`, with each traveller of `guide` just before the anchor that follows it there, or else last. */
export function weave(
	order: Order,
	guide: Order,
	travels: (id: string) => boolean,
	isAnchor: (id: string) => boolean,
): string[] {
	const arrivals = new Map<string, string[]>();
	let waiting: string[] = [];
	for (const id of guide) {
		if (travels(id)) waiting.push(id);
		else if (waiting.length > 0 && isAnchor(id)) {
			arrivals.set(id, waiting);
			waiting = [];
		}
	}
	const travellers = new Set(guide.filter(travels));
	return [...order.flatMap((id) => (travellers.has(id) ? [] : [...(arrivals.get(id) ?? []), id])), ...waiting];
}

/** The fewest that must have moved or arrived to make `order` of `before`: all but a longest increasing subsequence. */
export function movedIn(order: Order, before: Order): Set<string> {
	const places = placesIn(before);
	const ends: number[] = [];
	const previous = new Map<number, number | undefined>();
	for (const place of order.flatMap((id) => places.get(id) ?? [])) {
		const length = lastAtOrBefore(ends, place) + 1;
		previous.set(place, ends[length - 1]);
		ends[length] = place;
	}
	const moved = new Set(order);
	for (let place = ends.at(-1); place !== undefined; place = previous.get(place)) moved.delete(before[place] ?? "");
	return moved;
}

export function isSameOrder(one: Order, other: Order): boolean {
	return one.length === other.length && one.every((id, place) => id === other[place]);
}

export function placesIn(order: Order): Map<string, number> {
	return new Map(order.map((id, place) => [id, place]));
}

/** Whether each side's neighbours are still that way round, unless the other side swapped them. */
function honours(merged: Order, orders: Three<Order>): boolean {
	const [inMerged, inBase] = [placesIn(merged), placesIn(orders.base)];
	return SIDES.every((side) => {
		const inOther = placesIn(orders[otherSide(side)]);
		return orders[side].every((id, at, order) => {
			const follows = (places: ReadonlyMap<string, number>): boolean =>
				(places.get(order[at - 1] ?? "") ?? Number.NaN) < (places.get(id) ?? Number.NaN);
			return at === 0 || follows(inMerged) || (follows(inBase) && !follows(inOther));
		});
	});
}
