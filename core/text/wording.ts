/** "1 key", "3 keys". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
	return `${count} ${count === 1 ? singular : plural}`;
}

/** "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
	return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "a bone", "an event". */
export function withArticle(noun: string): string {
	return `${/^([aeiou]|rgb)/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function capitalised(text: string): string {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A computed number without the noise of binary fractions. */
export function rounded(value: number, decimals = 4): number {
	// Adding 0 turns -0 into 0.
	return Number(value.toFixed(decimals)) + 0;
}
