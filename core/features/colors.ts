import { parseColor } from "../base/color";
import { clamped } from "../base/numbers";
import { placeOf } from "../format/place-of";
import type { Span } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { cachedSearch } from "./cached-search";
import { searchFor } from "./find-places";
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
	for (const nodes of colorsByPart(rig)) {
		for (const node of nodes) {
			const color = parseColor(node.string ?? "");
			if (color && swatches.push({ ...nameSpanOf({ node, part: "value" }), color }) === MAX_SWATCHES) return swatches;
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
	(found) => Array.from(found, ({ node }) => node),
);
