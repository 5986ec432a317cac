/** The index of the last of the ascending `values` that is at most `limit`, or -1. */
export function lastAtOrBefore(values: ArrayLike<number>, limit: number): number {
	let low = 0;
	let high = values.length;
	while (low < high) {
		const middle = (low + high) >>> 1;
		if ((values[middle] ?? Number.POSITIVE_INFINITY) <= limit) low = middle + 1;
		else high = middle;
	}
	return low - 1;
}
