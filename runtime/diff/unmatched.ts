import { groupBy } from "../../core/base/group-by";

/** Items that each wait for one partner. They are filed in cells, so that finding one does not try them all. */
export class Unmatched<Item> {
	readonly #cells: ReadonlyMap<string, { readonly item: Item; readonly place: number }[]>;

	constructor(items: readonly Item[], cellOf: (item: Item) => string) {
		// The earliest comes last, where taking it moves no other.
		const placed = items.map((item, place) => ({ item, place })).reverse();
		this.#cells = groupBy(placed, ({ item }) => cellOf(item));
	}

	/** Gives the earliest item of these cells that fits, and never gives it again. */
	take(cells: readonly string[], fits: (item: Item) => boolean): Item | undefined {
		const candidates = cells.flatMap((id) => {
			const cell = this.#cells.get(id) ?? [];
			const at = cell.findLastIndex(({ item }) => fits(item));
			const found = cell[at];
			return found ? { ...found, cell, at } : [];
		});
		const [earliest] = candidates.sort((one, other) => one.place - other.place);
		earliest?.cell.splice(earliest.at, 1);
		return earliest?.item;
	}
}

/** Cells are twice as wide as the tolerance, so that a value's partners lie in at most two. */
export function cellAt(value: number, tolerance: number): number {
	return Math.floor(value / (2 * tolerance));
}

/** The cells that hold all within the tolerance of a value. */
export function cellsNear(value: number, tolerance: number): number[] {
	return [...new Set([value - tolerance, value, value + tolerance].map((it) => cellAt(it, tolerance)))];
}
