import { memoisedByName } from "../base/memoised";

/** Longer names are compared by their spelling alone, which bounds the cost of one suggestion. */
const LONGEST_COMPARED = 128;
const MOST_CANDIDATES = 2_000;
/** A name of each of these lengths may have one more slip in it. */
const SLIPS_FROM_LENGTH = [2, 7, 12];

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
	return nearestSpelling(spellingsOf(candidates), name);
}

/** The same for many names, each of which may be asked for at every keystroke. */
export function nearestNameAmong(candidates: Iterable<string>): (name: string) => string | undefined {
	const spellings = spellingsOf(candidates);
	return (name) => keptNearest(spellings, name);
}

const keptNearest = memoisedByName(nearestSpelling);

interface Spelling {
	readonly candidate: string;
	readonly simple: string;
}

function spellingsOf(candidates: Iterable<string>): Spelling[] {
	const spellings: Spelling[] = [];
	for (const candidate of candidates) {
		if (spellings.push({ candidate, simple: simplified(candidate) }) === MOST_CANDIDATES) break;
	}
	return spellings;
}

function nearestSpelling(spellings: readonly Spelling[], name: string): string | undefined {
	const wanted = simplified(name);
	let best: string | undefined;
	let limit =
		wanted.length > LONGEST_COMPARED ? 0 : SLIPS_FROM_LENGTH.filter((length) => wanted.length >= length).length;
	for (const { candidate, simple } of spellings) {
		if (candidate === name) continue;
		if (simple === wanted) return candidate;
		if (limit < 1 || Math.abs(wanted.length - simple.length) > limit || lettersLacking(wanted, simple) > limit)
			continue;
		const distance = editDistance(wanted, simple, limit);
		if (distance <= limit && distance < simple.length) {
			best = candidate;
			limit = distance - 1;
		}
	}
	return best;
}

/** Case, separators, full-width letters and the form of accents are the commonest slips, and count for nothing. */
function simplified(name: string): string {
	return name
		.normalize("NFKC")
		.toLowerCase()
		.replace(/[\s_-]/g, "");
}

/** A floor for the distance that costs far less to find: each letter that `b` lacks takes an edit. */
function lettersLacking(a: string, b: string): number {
	let lacking = 0;
	for (const letter of a) if (!b.includes(letter)) lacking++;
	return lacking;
}

/** Counts insertions, deletions, changes and swaps of neighbours, and gives up past `limit`. */
function editDistance(a: string, b: string, limit: number): number {
	const tooFar = limit + 1;
	let beforeLast: number[] = [];
	let last: number[] = [];
	for (let column = 0; column <= b.length; column++) last.push(column);
	for (let row = 1; row <= a.length; row++) {
		const current = [row];
		let least = row;
		for (let column = 1; column <= b.length; column++) {
			const swapped = a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
			const cost = Math.min(
				(last[column] ?? tooFar) + 1,
				(current[column - 1] ?? tooFar) + 1,
				(last[column - 1] ?? tooFar) + (a[row - 1] === b[column - 1] ? 0 : 1),
				swapped ? (beforeLast[column - 2] ?? tooFar) + 1 : tooFar,
			);
			current.push(cost);
			least = Math.min(least, cost);
		}
		if (least > limit) return tooFar;
		[beforeLast, last] = [last, current];
	}
	return last[b.length] ?? tooFar;
}
