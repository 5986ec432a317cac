import type { Problem, TextEdit } from "../protocol/problem";
import { applyEdits } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";
import { combineFixes } from "./combine-fixes";

export interface FixedText {
	readonly text: string;
	/** From the original text to `text`. */
	readonly edits: readonly TextEdit[];
	/** How many fixes were applied. */
	readonly count: number;
}

/**
 * Applies safe fixes until none is left. That takes several passes when fixes collide, when one uncovers another
 * problem, or when there are more problems than one check reports.
 */
export function fixAll(original: string, check: (text: string) => readonly Problem[]): FixedText {
	let fixed: FixedText = { text: original, edits: [], count: 0 };
	for (let pass = 0; pass < MAX_PASSES; pass++) {
		const safeFixes = check(fixed.text).flatMap(({ fixes: [fix] }) => (fix?.safe ? [fix] : []));
		const { edits, count } = combineFixes(safeFixes);
		const text = applyEdits(fixed.text, edits);
		if (text === fixed.text) break;
		fixed = { text, edits: composeEdits(fixed.edits, edits, text), count: fixed.count + count };
	}
	return fixed;
}

const MAX_PASSES = 100;
