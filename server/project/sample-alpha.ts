import type { AlphaSample } from "../../core";
import { pngChunks } from "../../core/base/png-chunks";
import { inflateStart } from "./inflate-start";

/** Enough partly clear pixels to judge by. */
const ENOUGH = 500;
/** Of pixels, however few of them are partly clear. */
const MOST_BYTES = 2 ** 20;
/** What lossy compression may add to a premultiplied colour. */
const NOISE = 16;

/** Looks at the first rows of a PNG, or at its palette. `head` may end anywhere. Other kinds of pixel give no sample. */
export function sampleAlpha(head: Uint8Array, width: number): AlphaSample {
	const chunks = [...pngChunks(head)];
	const dataOf = (name: string): Uint8Array => chunks.find((chunk) => chunk.name === name)?.data ?? new Uint8Array();
	const [depth, colorType, , , interlace] = dataOf("IHDR").subarray(8);
	const sample = { partlyClear: 0, tooBright: 0 };
	const count = (colors: Uint8Array, at: number, alpha: number): void => {
		if (alpha === 0 || alpha >= 255 - NOISE) return;
		sample.partlyClear++;
		if (Math.max(colors[at] ?? 0, colors[at + 1] ?? 0, colors[at + 2] ?? 0) > alpha + NOISE) sample.tooBright++;
	};
	if (colorType === INDEXED)
		for (const [entry, alpha] of dataOf("tRNS").entries()) count(dataOf("PLTE"), entry * 3, alpha);
	if (colorType !== RGBA || depth !== 8 || interlace !== 0 || width * 4 > MOST_BYTES) return sample;

	for (const row of rowsOf(head, width * 4)) {
		for (let at = 0; at < row.length; at += 4) if (row[at + 3]) count(row, at, row[at + 3] ?? 0);
		if (sample.partlyClear >= ENOUGH) break;
	}
	return sample;
}

const INDEXED = 3;
const RGBA = 6;

/** Of the file. Most pages show enough in these, and the rest then need not be inflated. */
const FIRST_BYTES = 16 * 1024;

/** Image libraries decode a whole page, which takes longer than all the rest of a check. */
function* rowsOf(head: Uint8Array, rowLength: number): Generator<Uint8Array> {
	let above: Uint8Array = new Uint8Array(rowLength);
	let next = 0;
	for (const start of head.length > FIRST_BYTES ? [head.subarray(0, FIRST_BYTES), head] : [head]) {
		const compressed = [...pngChunks(start)].flatMap(({ name, data }) => (name === "IDAT" ? [data] : []));
		const inflated = inflateStart(compressed, MOST_BYTES);
		for (; next + rowLength < inflated.length; next += rowLength + 1) {
			const row = inflated.subarray(next + 1, next + 1 + rowLength);
			UNFILTER[inflated[next] ?? 0]?.(row, above);
			above = row;
			yield row;
		}
		if (inflated.length === MOST_BYTES) return;
	}
}

/** A PNG stores each byte as its difference from a guess, which the row's filter makes from the neighbours. */
const UNFILTER: readonly ((row: Uint8Array, above: Uint8Array) => void)[] = [
	() => {},
	(row) => {
		for (let at = 4; at < row.length; at++) row[at] = (row[at] ?? 0) + (row[at - 4] ?? 0);
	},
	(row, above) => {
		for (let at = 0; at < row.length; at++) row[at] = (row[at] ?? 0) + (above[at] ?? 0);
	},
	(row, above) => {
		for (let at = 0; at < row.length; at++)
			row[at] = (row[at] ?? 0) + (((at < 4 ? 0 : (row[at - 4] ?? 0)) + (above[at] ?? 0)) >> 1);
	},
	(row, above) => {
		for (let at = 0; at < 4; at++) row[at] = (row[at] ?? 0) + (above[at] ?? 0);
		for (let at = 4; at < row.length; at++)
			row[at] = (row[at] ?? 0) + paeth(row[at - 4] ?? 0, above[at] ?? 0, above[at - 4] ?? 0);
	},
];

function paeth(left: number, up: number, corner: number): number {
	if (up === corner) return left;
	const fromLeft = Math.abs(up - corner);
	const fromUp = Math.abs(left - corner);
	const fromCorner = Math.abs(left + up - 2 * corner);
	if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
	return fromUp <= fromCorner ? up : corner;
}
