import { pngChunks } from "../../core/base/png-chunks";
import { inflateStart } from "./inflate-start";

/** Of the file. Most readers stop within these, and the rest then need not be inflated. */
const FIRST_BYTES = 8 * 1024;

/**
 * The rows of an 8-bit RGBA image, as far as `head` and `mostBytes` of pixels go. Each holds only until the next.
 * Image libraries decode a whole page, which takes longer than all the rest of a check.
 */
export function* firstRowsOf(head: Uint8Array, width: number, mostBytes: number): Generator<Uint8Array> {
	let [row, above] = [new Int32Array(width), new Int32Array(width)];
	let next = 0;
	for (let length = FIRST_BYTES; ; length *= 4) {
		const chunks = [...pngChunks(head.subarray(0, length))];
		const compressed = chunks.flatMap(({ name, data }) => (name === "IDAT" ? [data] : []));
		const inflated = inflateStart(compressed, mostBytes);
		for (; next + row.byteLength < inflated.length; next += row.byteLength + 1) {
			const bytes = new Uint8Array(row.buffer);
			bytes.set(inflated.subarray(next + 1, next + 1 + row.byteLength));
			UNFILTER[inflated[next] ?? 0]?.(row, above);
			yield bytes;
			[row, above] = [above, row];
		}
		if (length >= head.length || inflated.length === mostBytes) return;
	}
}

/**
 * A PNG stores each byte as its difference from a guess, which the row's filter makes from the neighbours. These take the
 * four bytes of a pixel at once.
 */
const UNFILTER: readonly ((row: Int32Array, above: Int32Array) => void)[] = [
	() => {},
	(row) => {
		for (let at = 0, left = 0; at < row.length; at++) row[at] = left = sum(row[at] ?? 0, left);
	},
	(row, above) => {
		for (let at = 0; at < row.length; at++) row[at] = sum(row[at] ?? 0, above[at] ?? 0);
	},
	(row, above) => {
		for (let at = 0, left = 0; at < row.length; at++) row[at] = left = sum(row[at] ?? 0, mean(left, above[at] ?? 0));
	},
	(row, above) => {
		for (let at = 0, left = 0, corner = 0; at < row.length; at++) {
			const up = above[at] ?? 0;
			row[at] = left = sum(row[at] ?? 0, up === corner ? left : paeth(left, up, corner));
			corner = up;
		}
	},
];

const LOW_BITS = 0x7f7f7f7f;

/** Byte by byte, with no carry from one to the next. */
function sum(one: number, other: number): number {
	return ((one & LOW_BITS) + (other & LOW_BITS)) ^ ((one ^ other) & ~LOW_BITS);
}

/** Byte by byte, rounded down. */
function mean(one: number, other: number): number {
	return ((one & other) + (((one ^ other) >>> 1) & LOW_BITS)) | 0;
}

/** For each byte, that of the three which is nearest to left + up - corner. */
function paeth(left: number, up: number, corner: number): number {
	let guess = 0;
	for (let shift = 0; shift < 32; shift += 8) {
		const upward = ((up >> shift) & 0xff) - ((corner >> shift) & 0xff);
		const leftward = ((left >> shift) & 0xff) - ((corner >> shift) & 0xff);
		const fromLeft = Math.abs(upward);
		const fromUp = Math.abs(leftward);
		const fromCorner = Math.abs(upward + leftward);
		const nearest = fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
		guess |= nearest & (0xff << shift);
	}
	return guess;
}
