/** The smallest of 1, 2, 5, 10, 20… (and their tenths) that is at least `minimum`. */
export function roundStep(minimum: number): number {
	const power = 10 ** Math.floor(Math.log10(minimum));
	return power * ([1, 2, 5].find((factor) => power * factor >= minimum) ?? 10);
}

/** The multiples of `step` from `low` to `high`. */
export function multiples(step: number, low: number, high: number): number[] {
	const first = Math.ceil(low / step);
	const length = Math.floor(high / step) - first + 1;
	return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
