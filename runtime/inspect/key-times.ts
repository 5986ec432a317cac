import { itemAt } from "../adapters/item-at";
import type { Timeline } from "../adapters/spine-objects";

export function keyTimes(timeline: Timeline): number[] {
	const entries = timeline.getFrameEntries();
	return Array.from({ length: timeline.frames.length / entries }, (_, key) =>
		shortestDecimal(itemAt(timeline.frames, key * entries)),
	);
}

/** The number with the fewest digits that is the same float32, which is how a person would have written it. */
export function shortestDecimal(value: number): number {
	for (let digits = 1; digits <= 9; digits++) {
		const decimal = Number(value.toPrecision(digits));
		if (Math.fround(decimal) === Math.fround(value)) return decimal;
	}
	return value;
}
