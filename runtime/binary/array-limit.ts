/**
 * Runs `job`, and throws a RangeError as soon as it fills any array past `limit` items.
 *
 * On a damaged count or draw order, every SkeletonBinary fills an array until the process dies, which no `catch` can
 * stop. Some of those loops call nothing that could be wrapped, but a store to an index that an array lacks does look
 * for a setter on its prototype. `job` must be synchronous, so that no other code meets the setter.
 */
export function withArrayLimit<T>(limit: number, job: () => T): T {
	Object.defineProperty(Array.prototype, limit, {
		configurable: true,
		set: () => {
			throw new RangeError("A list is longer than the file could hold.");
		},
	});
	try {
		return job();
	} finally {
		// Array.prototype is itself an array, so this removes the setter too.
		Array.prototype.length = 0;
	}
}
