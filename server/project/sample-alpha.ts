import type { AlphaSample } from "../../core";
import { pngChunks } from "../../core/base/png-chunks";
import { firstRowsOf } from "./png-rows";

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

	for (const row of firstRowsOf(head, width, MOST_BYTES)) {
		for (let at = 0; at < row.length; at += 4) if (row[at + 3]) count(row, at, row[at + 3] ?? 0);
		if (sample.partlyClear >= ENOUGH) break;
	}
	return sample;
}

const INDEXED = 3;
const RGBA = 6;
