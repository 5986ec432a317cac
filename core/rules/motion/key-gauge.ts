import { clamped } from "../../base/numbers";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { sizeOf } from "../../rig/rig-size";
import type { Timeline } from "../../rig/timelines";

/** Measures how far apart two keys of a timeline are. */
export interface Gauge {
	/** No key stands for the setup pose. */
	readonly distance: (from: JsonNode | undefined, to: JsonNode) => number;
	/** The least distance that a viewer notices. */
	readonly visible: number;
	/** To follow a distance in a message. */
	readonly unit: string;
}

/** Only for the timelines that shape the pose: those of bones, and deforms. */
export function gaugeOf({ group, kind }: Timeline, rig: Rig): Gauge | undefined {
	// A unit is a pixel in most rigs, but some are built very small or very large.
	const visibleMove = (): number => clamped(1, sizeOf(rig) / 1000, sizeOf(rig) / 100) || 1;
	if (kind.name === "deform") return { distance: betweenDeforms, visible: 3 * visibleMove(), unit: " units" };
	if (group !== "bones" || kind.channels.length === 0) return undefined;
	if (kind.name === "rotate") return TRAITS.shortWayRotation[rig.version] ? OLD_ROTATION : ROTATION;
	if (kind.name.startsWith("scale")) return SCALE;
	return kind.name.startsWith("shear") ? SHEAR : { distance: SHEAR.distance, visible: visibleMove(), unit: " units" };
}

function changeIn(field: string, absent: number, from: JsonNode | undefined, to: JsonNode): number {
	return Math.abs(to.numberOr(field, absent) - (from?.numberOr(field, absent) ?? absent));
}

function onAxes(absent: number): Gauge["distance"] {
	return (from, to) =>
		Math.max(changeIn("x", absent, from, to), changeIn("y", absent, from, to), changeIn("value", absent, from, to));
}

function rotationIn(field: string): Gauge {
	const distance: Gauge["distance"] = (from, to) => 180 - Math.abs((changeIn(field, 0, from, to) % 360) - 180);
	return { distance, visible: 1, unit: "°" };
}

const ROTATION = rotationIn("value");
const OLD_ROTATION = rotationIn("angle");
const SHEAR: Gauge = { distance: onAxes(0), visible: 1, unit: "°" };
const SCALE: Gauge = { distance: onAxes(1), visible: 0.02, unit: "" };

function betweenDeforms(from: JsonNode | undefined, to: JsonNode): number {
	const [runA, runB] = [from?.member("vertices"), to.member("vertices")];
	const shift = to.numberOr("offset", 0) - (from?.numberOr("offset", 0) ?? 0);
	if (shift === 0 && runA?.text === runB?.text) return 0;
	const [a, b] = [runA?.numbers() ?? [], runB?.numbers() ?? []];
	const farthest = (run: number[], other: number[], by: number): number =>
		run.reduce((most, value, index) => Math.max(most, Math.abs(value - (other[index + by] ?? 0))), 0);
	return Math.max(farthest(a, b, -shift), farthest(b, a, shift));
}
