/**
 * `items.map(read)`, for arrays that much code goes on to read. `map` gives another kind of array once its caller is
 * optimised, and V8 then discards the optimised code of every reader.
 */
export function mapped<Item, Result>(items: readonly Item[], read: (item: Item, index: number) => Result): Result[] {
	const results = new Array<Result>(items.length);
	for (let index = 0; index < items.length; index++) results[index] = read(items[index] as Item, index);
	return results;
}
