/** Works a result out once for each object. A rig's parts are made anew when they change, so nothing goes stale. */
export function memoised<Key extends object, Rest extends unknown[], Result>(
	compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
	const results = new WeakMap<Key, { readonly result: Result }>();
	return (key, ...rest) => {
		const known = results.get(key);
		if (known) return known.result;
		const result = compute(key, ...rest);
		results.set(key, { result });
		return result;
	};
}
