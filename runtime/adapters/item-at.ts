/** Indexes one of a runtime's lists with an index that the runtime gave out. */
export function itemAt<T>(items: ArrayLike<T>, index: number): T {
	const item = items[index];
	if (item === undefined) throw new RangeError(`Index ${index} is outside a list of ${items.length}.`);
	return item;
}
