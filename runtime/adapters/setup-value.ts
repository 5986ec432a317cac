/**
 * A field of a runtime's data object, under the first of its names that the version knows. From 4.3 on, what an
 * animation can key is in the object's `setupPose`.
 */
export function setupValue<Value>(data: object, ...names: readonly string[]): Value | undefined {
	const pose: object = Reflect.get(data, "setupPose") ?? data;
	for (const name of names) {
		const value = Reflect.get(pose, name) ?? Reflect.get(data, name);
		if (value !== undefined && value !== null) return value;
	}
	return undefined;
}
