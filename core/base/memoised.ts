import { SideTable } from "./side-table";

/** Works a result out once for each object. A rig's parts are made anew when they change, so nothing goes stale. */
export function memoised<Key extends object, Rest extends unknown[], Result>(
	compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
	const results = new SideTable<Key, Result>();
	return (key, ...rest) => {
		const known = results.get(key);
		if (known !== undefined || results.has(key)) return known as Result;
		const result = compute(key, ...rest);
		results.set(key, result);
		return result;
	};
}
