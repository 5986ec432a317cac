/** Longer names are compared by their spelling alone, which bounds the cost of one suggestion. */
const LONGEST_COMPARED = 128;
const MOST_CANDIDATES = 2_000;
/** A name of each of these lengths may have one more slip in it. */
const SLIPS_FROM_LENGTH = [2, 7, 12];

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
	const wanted = simplified(name);
	let best: string | undefined;
	let limit =
		wanted.length > LONGEST_COMPARED ? 0 : SLIPS_FROM_LENGTH.filter((length) => wanted.length >= length).length;
	let seen = 0;
	for (const candidate of candidates) {
		if (++seen > MOST_CANDIDATES) break;
		if (candidate === name) continue;
		const other = simplified(candidate);
		if (other === wanted) return candidate;
		if (limit < 1 || lettersLacking(wanted, other) > limit) continue;
		const distance = editDistance(wanted, other, limit);
		if (distance <= limit && distance < other.length) {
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
	if (Math.abs(a.length - b.length) > limit) return tooFar;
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
