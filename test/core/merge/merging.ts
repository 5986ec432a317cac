import { expect } from "vitest";
import { mergeRigs, RigAnalysis } from "../../../core";
import { pointerSegments } from "../../../core/base/pointer";
import { changed } from "../../support/hand-edited";

/** A rig's text with values put at some pointers. Undefined removes one. */
export function withValues(text: string, values: Record<string, unknown>) {
	return changed(text, (rig) => {
		for (const [pointer, value] of Object.entries(values)) {
			const steps = pointerSegments(pointer);
			const name = steps.pop();
			const owner = steps.reduce((outer, step) => outer[step], rig);
			if (value === undefined && Array.isArray(owner)) owner.splice(Number(name), 1);
			else Object.defineProperty(owner, name, { value, enumerable: true, configurable: true });
		}
	});
}

const faultsOf = (text) =>
	new RigAnalysis(text)
		.check({ motion: "judged" })
		.problems.filter(({ severity }) => severity !== "hint")
		.map(({ code }) => code);

/** A merge that must not be refused, and in which `check` must find nothing that neither side has. */
export function merged(base: string, ours: string, theirs: string, options = {}) {
	const result = mergeRigs({ base, ours, theirs }, options);
	expect(result.refusal).toBeUndefined();
	const faults = faultsOf(result.text);
	const known = faults.length > 0 ? [...faultsOf(ours), ...faultsOf(theirs)] : [];
	expect(faults.filter((code) => !known.includes(code))).toEqual([]);
	return { ...result, json: JSON.parse(result.text), places: result.conflicts.map(({ place }) => place) };
}

/** The data of a merge with no conflict, which must be the same whichever side is ours. */
export function cleanlyMerged(base: string, one: string, other: string) {
	const [first, second] = [merged(base, one, other), merged(base, other, one)];
	expect([...first.conflicts, ...second.conflicts]).toEqual([]);
	expect(second.json).toEqual(first.json);
	return first.json;
}
