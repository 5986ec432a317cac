import { clamped } from "../../base/numbers";
import type { JsonNode } from "../../json/json-node";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { sizeOf } from "../../rig/rig-size";
import type { Timeline } from "../../rig/timelines";

/** Measures how far apart two keys of a timeline are. */
export interface Gauge {
	/** No key stands for the setup pose. */
	readonly distance: (from: JsonNode | undefined, to: JsonNode) => number;
	/** The members whose numbers it compares. */
	readonly fields: readonly string[];
	/** The least distance that a viewer notices. */
	readonly leastVisible: (rig: Rig) => number;
	/** To follow a distance in a message. */
	readonly unit: string;
}

/** Only for the timelines that shape the pose: those of bones, and deforms. */
export function gaugeOf({ group, kind }: Timeline, version: FormatVersion): Gauge | undefined {
	if (kind.name === "deform") return DEFORM;
	if (group !== "bones") return undefined;
	return kind.name === "rotate" && TRAITS.shortWayRotation[version] ? OLD_ROTATION : OF_BONES.get(kind.name);
}

/** A unit is a pixel in most rigs, but some are built very small or very large. */
function pixelOf(rig: Rig): number {
	return clamped(1, sizeOf(rig) / 1000, sizeOf(rig) / 100) || 1;
}

function changeIn(field: string, absent: number, from: JsonNode | undefined, to: JsonNode): number {
	return Math.abs(to.numberOr(field, absent) - (from?.numberOr(field, absent) ?? absent));
}

/** For the timeline of both axes, and for those of one. */
function onAxes(name: string, absent: number, rest: Pick<Gauge, "leastVisible" | "unit">): [string, Gauge][] {
	const both: Gauge = {
		distance: (from, to) => Math.max(changeIn("x", absent, from, to), changeIn("y", absent, from, to)),
		fields: ["x", "y"],
		...rest,
	};
	const one: Gauge = { distance: (from, to) => changeIn("value", absent, from, to), fields: ["value"], ...rest };
	return [
		[name, both],
		[`${name}x`, one],
		[`${name}y`, one],
	];
}

function rotationIn(field: string): Gauge {
	const distance: Gauge["distance"] = (from, to) => {
		const change = changeIn(field, 0, from, to);
		return change <= 180 ? change : 180 - Math.abs((change % 360) - 180);
	};
	return { distance, fields: [field], leastVisible: () => 1, unit: "°" };
}

const OLD_ROTATION = rotationIn("angle");
const OF_BONES = new Map([
	["rotate", rotationIn("value")],
	...onAxes("shear", 0, { leastVisible: () => 1, unit: "°" }),
	...onAxes("scale", 1, { leastVisible: () => 0.02, unit: "" }),
	...onAxes("translate", 0, { leastVisible: pixelOf, unit: " units" }),
]);
const DEFORM: Gauge = { distance: betweenDeforms, fields: [], leastVisible: (rig) => 3 * pixelOf(rig), unit: " units" };

function betweenDeforms(from: JsonNode | undefined, to: JsonNode): number {
	const [runA, runB] = [from?.member("vertices"), to.member("vertices")];
	const shift = to.numberOr("offset", 0) - (from?.numberOr("offset", 0) ?? 0);
	if (shift === 0 && runA?.text === runB?.text) return 0;
	const [a, b] = [runA?.numbers() ?? [], runB?.numbers() ?? []];
	return Math.max(largestDifference(a, b, -shift), largestDifference(b, a, shift));
}

/** Between each number of a run and the one `shift` places on in another. Outside a run, numbers are 0. */
function largestDifference(run: readonly number[], other: readonly number[], shift: number): number {
	let largest = 0;
	for (let index = 0; index < run.length; index++) {
		const at = index + shift;
		const facing = at >= 0 && at < other.length ? (other[at] ?? 0) : 0;
		largest = Math.max(largest, Math.abs((run[index] ?? 0) - facing));
	}
	return largest;
}
