/** A computed number without the noise of binary fractions. Four decimals are what exports keep of a time. */
export function rounded(value: number, decimals = 4): number {
	const scale = 10 ** decimals;
	const whole = Math.round(value * scale);
	// Printing is many times slower. It is needed only where the product's own rounding could tip the result.
	const isClear = Math.abs(whole) < 1e12 && Math.abs(value * scale - whole) < 0.499;
	// Adding 0 turns -0 into 0.
	return (isClear ? whole / scale : Number(value.toFixed(decimals))) + 0;
}

export function clamped(value: number, least: number, most: number): number {
	return Math.max(least, Math.min(most, value));
}

/** The index of the last of the ascending `values` that is at most `limit`, or -1. */
export function lastAtOrBefore(values: ArrayLike<number>, limit: number): number {
	// Each problem takes several of these at each keystroke, and the calls of `lastWhere` would be most of their time.
	let last = -1;
	for (let step = 1 << (31 - Math.clz32(values.length)); step > 0; step >>= 1) {
		if (last + step < values.length && (values[last + step] ?? limit) <= limit) last += step;
	}
	return last;
}

/** The last index below `count` for which something holds that also holds for all before it, or -1. */
export function lastWhere(count: number, holds: (index: number) => boolean): number {
	let low = 0;
	let high = count;
	while (low < high) {
		const middle = (low + high) >>> 1;
		if (holds(middle)) low = middle + 1;
		else high = middle;
	}
	return low - 1;
}

/** A vector's direction, in degrees. */
export function angleOf(x: number, y: number): number {
	return (Math.atan2(y, x) * 180) / Math.PI;
}

/** The same turn, the short way round. */
export function shortWay(degrees: number): number {
	return degrees - 360 * Math.round(degrees / 360);
}
