import type { TextEdit } from "../protocol/problem";
import { growthBy, inTextOrder } from "./apply-edits";

/**
 * The edits that do in one step what `first` and then `second` do. `result` is the text after both. Edits that touch
 * are joined, so that no two of those returned share a position.
 */
export function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[], result: string): TextEdit[] {
	const [earlier, later] = [new EditQueue(first), new EditQueue(second)];
	// Both are followed through the text between them, where the first step's edits have moved by its growth so far.
	const nextStart = (): number => Math.min(earlier.nextStart + earlier.growth, later.nextStart);
	const composed: TextEdit[] = [];
	for (let end = nextStart(); end < Number.POSITIVE_INFINITY; end = nextStart()) {
		const [start, startInResult] = [end - earlier.growth, end + later.growth];
		while (nextStart() <= end) {
			end = Math.max(end, later.nextStart <= end ? later.take() : earlier.take() + earlier.growth);
		}
		composed.push({ start, end: end - earlier.growth, text: result.slice(startInResult, end + later.growth) });
	}
	return composed;
}

/** The same edits in order, joined so that no two share a position. */
export function joinTouching(edits: readonly TextEdit[]): TextEdit[] {
	const joined: TextEdit[] = [];
	for (const edit of inTextOrder(edits)) {
		const last = joined.at(-1);
		if (last?.end !== edit.start) joined.push(edit);
		else joined[joined.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
	}
	return joined;
}

/** Some edits, taken one by one in the order of the text. */
class EditQueue {
	/** How much those taken have lengthened the text. */
	growth = 0;
	private taken = 0;
	private readonly edits: readonly TextEdit[];

	constructor(edits: readonly TextEdit[]) {
		this.edits = inTextOrder(edits);
	}

	get nextStart(): number {
		return this.edits[this.taken]?.start ?? Number.POSITIVE_INFINITY;
	}

	/** Gives where the next edit ends. */
	take(): number {
		const edit = this.edits[this.taken++];
		if (!edit) throw new Error("No edit is left.");
		this.growth += growthBy(edit);
		return edit.end;
	}
}
