/**
 * Works a result out once for each object. A rig's parts are made anew when they change, so nothing goes stale.
 * A result that leads back to its key keeps both until a full collection, unless the key is a `MemoHolder`.
 */
export function memoised<Key extends object, Rest extends unknown[], Result>(
	compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
	const byKey = new WeakMap<object, unknown>();
	const recall = (key: Key, ...rest: Rest): Result => {
		const isHolder = key instanceof MemoHolder;
		const results = isHolder ? key.memos : byKey;
		const entry = isHolder ? recall : key;
		const known = results.get(entry);
		if (known !== undefined || results.has(entry)) return known as Result;
		const result = compute(key, ...rest);
		results.set(entry, result);
		return result;
	};
	return recall;
}

/** The same for each object and name. */
export function memoisedByName<Key extends object, Rest extends unknown[], Result>(
	compute: (key: Key, name: string, ...rest: Rest) => Result,
): (key: Key, name: string, ...rest: Rest) => Result {
	const resultsOf = memoised((_: Key) => new Map<string, Result>());
	return (key, name, ...rest) => {
		const results = resultsOf(key);
		if (!results.has(name)) results.set(name, compute(key, name, ...rest));
		return results.get(name) as Result;
	};
}

/**
 * A key that holds its own results, so that they go when it does. V8's quick collections keep every value of a long-lived
 * `WeakMap`, and would so copy each rig of a folder twice.
 */
export class MemoHolder {
	#memos: WeakMap<object, unknown> | undefined;

	/** By the memoised function. */
	get memos(): WeakMap<object, unknown> {
		this.#memos ??= new WeakMap();
		return this.#memos;
	}

	forgetMemos(): void {
		this.#memos = undefined;
	}
}
