import { expect } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { poseDistance } from "../../runtime/official";
import { furthest } from "./judge";

export const olderThan = (version: string) => FORMAT_VERSIONS.filter((it) => it < version).reverse();

/** The setup pose and moments between keys, taking turns through the skins, or in each of them. */
export function momentsOf({ data }, count: number, inEverySkin = false) {
	const skins = data.skins.length > 0 ? data.skins.map(({ name }) => name) : [undefined];
	const times = data.animations.flatMap(({ name, duration }) =>
		Array.from({ length: count }, (_, index) => [name, (duration * (index + 0.371)) / count]),
	);
	return [
		...skins.map((skin) => [undefined, 0, skin]),
		...times.flatMap((moment, index) =>
			(inEverySkin ? skins : [skins[index % skins.length]]).map((skin) => [...moment, skin]),
		),
	];
}

/** The same attachments, regions, draw order, durations and events; colours within a step; all else within `tolerance`. */
export function expectPlaysAlike(before, after, moments, tolerance: number) {
	expect(factsOf(after)).toEqual(factsOf(before));
	const faults = moments.flatMap((moment) => {
		const [was, now] = [before.pose(...moment), after.pose(...moment)];
		const colors = [was, now].map(({ slots }) => slots.flatMap(({ color }) => color));
		const [distance, steps] = [poseDistance(was, now), furthest(...colors) * 255];
		return distance < tolerance && steps < 1 ? [] : [`${moment}: ${distance} units, ${steps} colour steps`];
	});
	expect(faults.slice(0, 3)).toEqual([]);
}

function factsOf({ data }) {
	return data.animations.map(({ name, duration, timelines }) => ({
		name,
		duration,
		events: timelines
			.flatMap(({ events = [] }) => events)
			.map((it) => [it.time, it.data.name, it.intValue, it.floatValue, it.stringValue]),
	}));
}
