/** Four decimals are what exports keep of a time, and finer than any distance that matters. */
export function rounded(value: number, decimals = 4): number {
	return Number(value.toFixed(decimals));
}
