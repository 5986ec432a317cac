import { parseColor } from "../base/color";
import { clamped } from "../base/numbers";
import { placeOf } from "../format/place-of";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { cachedSearch } from "./cached-search";
import { type Found, searchFor } from "./find-places";
import { nameSpanOf } from "./symbols/occurrence";

/** Red, green, blue and alpha, from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

export interface Swatch extends Span {
	readonly color: Rgba;
}

/** As many as VS Code draws. */
const MAX_SWATCHES = 500;

/** The colours in a rig, from the top of the file. Each span leaves out the quotes. */
export function findSwatches(rig: Rig): Swatch[] {
	const swatches: Swatch[] = [];
	for (const colors of colorsByPart(rig)) {
		for (const { node, color } of colors) {
			if (swatches.push({ ...nameSpanOf({ node, part: "value" }), color }) === MAX_SWATCHES) return swatches;
		}
	}
	return swatches;
}

/** A picked colour, with the digits that the editor writes at `position`, in the letter case of the one there. */
export function spellColor(rig: Rig, position: number, color: Rgba): string {
	const node = rig.json.nodeAt(position);
	const old = node.string ?? "";
	const type = placeOf(node, rig.version)?.type;
	const hasAlpha = type?.kind !== "color" || type.digits === 8;
	const bytes = color.slice(0, hasAlpha ? 4 : 3).map((part) => Math.round(clamped(part, 0, 1) * 255));
	const digits = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
	return /[A-F]/.test(old) ? digits.toUpperCase() : digits;
}

const colorsByPart = cachedSearch(
	searchFor((type) => type.kind === "color"),
	firstColors,
);

/** One long animation can have a hundred thousand. */
function firstColors(found: Iterable<Found>): { readonly node: JsonNode; readonly color: Rgba }[] {
	const colors = [];
	for (const { node } of found) {
		const color = parseColor(node.string ?? "");
		if (color && colors.push({ node, color }) === MAX_SWATCHES) break;
	}
	return colors;
}
