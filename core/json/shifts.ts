import type { Span } from "../protocol/problem";

/** How much each edited stretch of a scanned text has grown. All positions are those of the scan. */
export class Shifts {
	private stretches: readonly Stretch[] = [];

	get count(): number {
		return this.stretches.length;
	}

	/** For an edit within a span. From now on only the span's ends have a place, and nothing between them. */
	add({ start, end }: Span, growth: number): void {
		const earlier = this.distance(start, end) - (end - start);
		const others = this.stretches.filter((it) => it.end <= start || it.end > end);
		this.stretches = [...others, { end, growth: earlier + growth }];
	}

	/** How far apart two positions are now. */
	distance(from: number, to: number): number {
		let distance = to - from;
		for (const { end, growth } of this.stretches) if (from < end && end <= to) distance += growth;
		return distance;
	}
}

interface Stretch {
	readonly end: number;
	readonly growth: number;
}
