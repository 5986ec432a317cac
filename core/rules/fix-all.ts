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
 * problem, or when there are more problems than one check reports. With `guesses`, a pass that has no safe fix
 * left applies the likeliest fix of each other problem.
 */
export function fixAll(original: string, check: (text: string) => readonly Problem[], guesses = false): FixedText {
	let fixed: FixedText = { text: original, edits: [], count: 0 };
	// One guess may undo another.
	const seen = new Set([original]);
	for (let pass = 0; pass < MAX_PASSES; pass++) {
		const likeliest = check(fixed.text).flatMap(({ fixes: [fix] }) => (fix && !fix.premature ? [fix] : []));
		const safeFixes = likeliest.filter(({ safe }) => safe);
		const { edits, count } = combineFixes(guesses && safeFixes.length === 0 ? likeliest : safeFixes);
		const text = applyEdits(fixed.text, edits);
		if (text === fixed.text || seen.has(text)) break;
		if (safeFixes.length === 0) seen.add(fixed.text);
		fixed = { text, edits: composeEdits(fixed.edits, edits, text), count: fixed.count + count };
	}
	return fixed;
}

const MAX_PASSES = 100;
