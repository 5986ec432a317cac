/** The number with the fewest digits that `fits`, of those that `value` rounds to. */
export function shortest(value: number, fits: (candidate: number) => boolean): number {
	for (let digits = 1; digits < 17; digits++) {
		const candidate = Number(value.toPrecision(digits));
		if (fits(candidate)) return candidate;
	}
	return value;
}

/** The number with the fewest digits that gives the same float32, which is how a person would have written it. */
export function shortestFloat32(value: number): number {
	const float = Math.fround(value);
	return shortest(value, (candidate) => Math.fround(candidate) === float);
}
