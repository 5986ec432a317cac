import type { Fix, Problem, TextEdit } from "../protocol/problem";
import { applyEdits } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";
import { combineFixes } from "./combine-fixes";
import { duplicateMember } from "./file/duplicate-member";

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
		const { edits, count } = combineFixes(safeFixes(check(repair.text)));
		const text = applyEdits(repair.text, edits);
		if (text === repair.text) break;
		repair = { text, edits: composeEdits(repair.edits, edits, text), count: repair.count + count };
	}
	return repair;
}

const MAX_PASSES = 100;

/**
 * A fix that renames or removes a member which is written twice would bring the ignored one to life, so it waits until
 * only one is left.
 */
function safeFixes(problems: readonly Problem[]): Fix[] {
	const repeats = problems.filter(({ code }) => code === duplicateMember.code);
	const coversRepeat = ({ start, end }: TextEdit): boolean =>
		repeats.some((name) => start < name.end && name.start < end);
	return problems.flatMap(({ code, fixes: [fix] }) =>
		fix?.safe && (code === duplicateMember.code || !fix.edits.some(coversRepeat)) ? [fix] : [],
	);
}
