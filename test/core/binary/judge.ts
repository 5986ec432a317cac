import { expect } from "vitest";
import { binary, RigAnalysis } from "../../../core";
import { readOfficially } from "../../runtime/official";
import { EVERY_ENGINE } from "../../support/engines";

export function encoded(text, origin?) {
	const result = binary.encode(new RigAnalysis(text, origin));
	expect(result.refusal).toBeUndefined();
	return result;
}

export function decoded(bytes) {
	const result = binary.decode(bytes);
	expect(result.fault).toBeUndefined();
	return result.text;
}

export const sameBytes = (first, second) => Buffer.from(first).equals(second);

export function errorsAndWarnings(text) {
	const { problems } = new RigAnalysis(text).check({ ...EVERY_ENGINE, fixes: false, motion: "judged" });
	return problems.filter(({ severity }) => severity !== "hint").map(({ pointer, message }) => `${pointer}: ${message}`);
}

/** Where the official runtime makes different things of two skeletons, each JSON or bytes: in any value that it keeps. */
export function officialDifferences(version, first, second) {
	const differences = [];
	const seen = new Set();
	const queue = [[readOfficially(version, first, null), readOfficially(version, second, null), ""]];
	for (const [one, other, path] of queue) {
		if (typeof one === "number" && typeof other === "number") {
			if (!(Math.abs(one - other) <= 1e-4 * Math.max(1, Math.abs(one)))) differences.push(`${path}: ${one}, ${other}`);
		} else if (one && other && typeof one === "object" && typeof other === "object") {
			if (seen.has(one)) continue;
			seen.add(one);
			if (one[Symbol.iterator] && one.length !== other.length)
				differences.push(`${path}: ${one.length} long, ${other.length} long`);
			for (const key of new Set([...Object.keys(one), ...Object.keys(other)])) {
				if (IDS.has(key)) continue;
				const arranged = (value) => ARRANGED.get(key)?.(value) ?? value;
				if (one[key] !== other[key]) queue.push([arranged(one[key]), arranged(other[key]), `${path}/${key}`]);
			}
		} else if (!isBlank(one) || !isBlank(other)) differences.push(`${path}: ${one}, ${other}`);
	}
	return differences;
}

/** Counters of the runtime's own. */
const IDS = new Set(["id", "propertyIds", "timelineIds"]);

const isBlank = (value) => value === undefined || value === null || value === "" || value.length === 0;

/** What the two readers keep in different forms that mean the same. */
const ARRANGED = new Map([
	["timelines", (timelines) => timelines.toSorted((a, b) => a.constructor.name.localeCompare(b.constructor.name))],
	["drawOrders", (orders) => orders.map((order) => (order?.every((slot, at) => slot === at) ? null : order))],
	["darkColor", (color) => color && [color.r, color.g, color.b]],
]);
