import { hexByte } from "../../base/color";
import { rounded } from "../../base/numbers";
import { fieldMeantBy } from "../../format/fields";
import type { Channel, TimelineKind } from "../../format/types";
import type { JsonValue } from "../../json/plain-value";
import type { Point } from "../../protocol/samples";
import type { FormatVersion } from "../../protocol/version";

/** A key as the editor would write it, without the fields that have their default. */
export function plainKey(
	{ channels, key }: Pick<TimelineKind, "channels" | "key">,
	{ time, values }: Point,
	version: FormatVersion,
): Record<string, JsonValue> {
	const fields: Record<string, number | string> = timeField(time);
	for (const [index, { field, component }] of channels.entries()) {
		const value = values[index] ?? 0;
		if (field === undefined) continue;
		if (component !== undefined) fields[field] = `${fields[field] ?? ""}${hexByte(value)}`;
		else if (value !== fieldMeantBy(key, field, version)?.default) fields[field] = value;
	}
	return fields;
}

export function timeField(time: number): { time?: number } {
	return time === 0 ? {} : { time };
}

/** Every time in the lists, once and in order. */
export function unionOf(lists: readonly (readonly number[])[]): number[] {
	return [...new Set(lists.flat())].sort((a, b) => a - b);
}

/** How far a channel may stray. Each comes to about 0.02 units on a limb that is 500 long. */
export function toleranceOf({ name: timeline }: TimelineKind, { field, component }: Channel): number {
	// With the half step that a colour is rounded by, this stays under the one step that a file can write.
	if (component !== undefined) return 0.35 / 255;
	if (timeline === "translate" || field === "softness") return 0.01;
	return timeline === "rotate" || timeline === "shear" ? 0.002 : 0.00004;
}

/** A computed value, without the digits that are far within its tolerance. */
export function roundedWithin(value: number, tolerance: number): number {
	return rounded(value, Math.ceil(-Math.log10(tolerance)) + 1);
}

/** The points that are needed for straight lines between them to pass all the others within the tolerances. */
export function simplified(points: readonly Point[], tolerances: readonly number[]): Point[] {
	const kept = points.slice(0, 1);
	// For each channel, the slopes at which a line from the last point kept passes all those since.
	let [lows, highs]: [number[], number[]] = [[], []];
	for (const [index, point] of points.entries()) {
		const [anchor, before] = [kept.at(-1), points[index - 1]];
		if (!anchor || !before) continue;
		const slopes = slopesBetween(anchor, point);
		const fits = slopes.every((slope, at) => slope >= (lows[at] ?? slope) && slope <= (highs[at] ?? slope));
		if (!fits) {
			kept.push(before);
			[lows, highs] = [[], []];
		}
		const from = fits ? anchor : before;
		for (const [at, slope] of (fits ? slopes : slopesBetween(from, point)).entries()) {
			const slack = (tolerances[at] ?? 0) / (point.time - from.time);
			lows[at] = Math.max(lows[at] ?? Number.NEGATIVE_INFINITY, slope - slack);
			highs[at] = Math.min(highs[at] ?? Number.POSITIVE_INFINITY, slope + slack);
		}
	}
	return points.length > 1 ? [...kept, ...points.slice(-1)] : kept;
}

/** The times between two keys that a runtime can tell from those and from each other, rounded for writing. */
export function timesBetween(start: number, end: number, times: readonly number[]): number[] {
	const inside = unionOf([times.map((time) => rounded(time, 6))]).filter(
		(time) => Math.fround(time) > Math.fround(start) && Math.fround(time) < Math.fround(end),
	);
	return inside.filter((time, index) => Math.fround(time) !== Math.fround(inside[index - 1] ?? start));
}

function slopesBetween(from: Point, to: Point): number[] {
	return to.values.map((value, channel) => (value - (from.values[channel] ?? 0)) / (to.time - from.time));
}
