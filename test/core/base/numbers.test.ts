import fc from "fast-check";
import { expect, test } from "vitest";
import { lastAtOrBefore, rounded } from "../../../core/base/numbers";

test("a rounded number is the one that printing it to so many decimals gives, even at a half", () => {
	const values = fc.oneof(
		fc.double(),
		fc.tuple(fc.maxSafeInteger(), fc.nat(22)).map(([digits, shift]) => digits / 10 ** shift),
		fc.tuple(fc.integer(), fc.nat(9)).map(([digits, shift]) => Number(`${digits}5e-${shift}`)),
	);
	const property = fc.property(values, fc.nat(9), (value, decimals) => {
		expect(rounded(value, decimals)).toBe(Number(value.toFixed(decimals)) + 0);
	});
	fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("the last of some ascending values up to a limit is the one that a search from the end finds", () => {
	const ascending = fc.array(fc.nat(40), { maxLength: 70, size: "max" }).map((it) => it.sort((a, b) => a - b));
	const property = fc.property(ascending, fc.integer({ min: -1, max: 41 }), (values, limit) => {
		expect(lastAtOrBefore(values, limit)).toBe(values.findLastIndex((value) => value <= limit));
	});
	fc.assert(property, { seed: 1, numRuns: 1000 });
});
