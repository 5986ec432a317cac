/** Checks a value of the saved view, which may be anything. */
export type Guard<Value> = (value: unknown) => value is Value;

export const isBoolean: Guard<boolean> = (value) => typeof value === "boolean";
export const isString: Guard<string> = (value) => typeof value === "string";
export const isNumber: Guard<number> = (value): value is number => Number.isFinite(value);

export function isOneOf<const Value>(values: readonly Value[]): Guard<Value> {
	return (value): value is Value => values.includes(value as Value);
}

export function isNullOr<Value>(isValid: Guard<Value>): Guard<Value | null> {
	return (value): value is Value | null => value === null || isValid(value);
}

export function isListOf<Value>(isValid: Guard<Value>): Guard<readonly Value[]> {
	return (value): value is readonly Value[] => Array.isArray(value) && value.every(isValid);
}

export function hasFields<Value>(guards: { readonly [Field in keyof Value]: Guard<Value[Field]> }): Guard<Value> {
	return (value): value is Value =>
		typeof value === "object" &&
		value !== null &&
		Object.entries<Guard<unknown>>(guards).every(([field, isValid]) => isValid(Reflect.get(value, field)));
}
