import type { Problem, TextEdit } from "../protocol/problem";
import { applyEdits } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";
import { combineFixes } from "./combine-fixes";

export interface Repair {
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
export function fixAll(original: string, check: (text: string) => readonly Problem[]): Repair {
	let repair: Repair = { text: original, edits: [], count: 0 };
	for (let pass = 0; pass < MAX_PASSES; pass++) {
		const safeFixes = check(repair.text).flatMap(({ fixes: [fix] }) => (fix?.safe ? [fix] : []));
		const { edits, count } = combineFixes(safeFixes);
		const text = applyEdits(repair.text, edits);
		if (text === repair.text) break;
		repair = { text, edits: composeEdits(repair.edits, edits, text), count: repair.count + count };
	}
	return repair;
}

const MAX_PASSES = 100;
