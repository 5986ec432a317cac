/** Keys that fall on the same thousandth of the scrub bar share a mark, which bounds the work for any number of keys. */
export function markPlaceOf(seconds: number, duration: number): number {
	return Math.round((seconds / (duration || 1)) * 1000);
}
