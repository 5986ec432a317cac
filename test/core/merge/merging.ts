import { expect } from "vitest";
import { mergeRigs, RigAnalysis } from "../../../core";
import { pointerSegments } from "../../../core/base/pointer";

/** A rig's text after a change to its data, in the layout of `JSON.stringify`. */
export function changed(text: string, change: (rig) => unknown) {
	const rig = JSON.parse(text);
	change(rig);
	return JSON.stringify(rig, null, "\t");
}

/** The same, with values put at some pointers. Undefined removes one. */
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

/** Every deform timeline's keys. */
export function deformTimelines(rig) {
	return Object.values(rig.animations ?? {})
		.flatMap((animation) => Object.values(animation.attachments ?? animation.deform ?? {}))
		.flatMap(Object.values)
		.flatMap(Object.values)
		.map((timelines) => (Array.isArray(timelines) ? timelines : timelines.deform))
		.filter(Boolean);
}

/** A seeded hand edit: other numbers in about half of the deform keys and in some bone keys, and a copied animation. */
export function handEdited(text: string, seed: number) {
	let state = seed + 1;
	const random = () => {
		state = (state * 48271) % 2147483647;
		return state / 2147483647;
	};
	return changed(text, (rig) => {
		for (const key of deformTimelines(rig).flat()) {
			if (key.vertices && random() < 0.5) key.vertices = key.vertices.map((it) => Math.round(it * 60 + 300) / 100);
		}
		const animations = Object.values(rig.animations ?? {});
		for (const { translate = [] } of animations.flatMap(({ bones = {} }) => Object.values(bones))) {
			if (translate.length > 0 && random() < 0.2) translate[0].x = (translate[0].x ?? 0) + 1;
		}
		if (animations.length > 0) rig.animations["by hand"] = animations[seed % animations.length];
	});
}
