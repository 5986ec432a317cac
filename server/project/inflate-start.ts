import { Unzlib } from "fflate/browser";

/** Inflated at a time. A blank page grows a thousandfold. */
const PIECE = 1024;

/** The first `length` bytes of a zlib stream that may end anywhere, or as many as there are. */
export function inflateStart(parts: readonly Uint8Array[], length: number): Uint8Array {
	const inflated = new Uint8Array(length);
	let filled = 0;
	const inflater = new Unzlib((bytes) => {
		inflated.set(bytes.subarray(0, length - filled), filled);
		filled = Math.min(length, filled + bytes.length);
	});
	for (const part of parts) {
		for (let at = 0; at < part.length && filled < length; at += PIECE) inflater.push(part.subarray(at, at + PIECE));
	}
	return inflated.subarray(0, filled);
}
