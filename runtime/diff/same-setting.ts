import type { Setting } from "../parts";

/** A JSON export keeps two decimals of most numbers, and a binary one keeps them all. */
export const ROUNDING = 0.0075;

/** Numbers may differ by `slack`. Lists of names are the same when the names that both have are in the same order. */
export function isSameSetting(one: Setting | undefined, other: Setting | undefined, slack: number): boolean {
	if (typeof one === "number" && typeof other === "number") return isNear(one, other, slack);
	if (one instanceof Float32Array && other instanceof Float32Array) {
		return one.length === other.length && one.every((value, index) => isNear(value, other[index] ?? 0, slack));
	}
	if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
	const [inOne, inOther] = [new Set(one), new Set(other)];
	const shared = other.filter((name) => inOne.has(name));
	return one.filter((name) => inOther.has(name)).every((name, index) => name === shared[index]);
}

/** A binary file holds each number as a float32. */
function isNear(one: number, other: number, slack: number): boolean {
	return Math.abs(one - other) <= slack || Object.is(Math.fround(one), Math.fround(other));
}
