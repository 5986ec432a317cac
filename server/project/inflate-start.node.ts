import { constants, inflateSync } from "node:zlib";

/** A byte of a stream holds at most about a thousand, so some start of it falls within this. */
const SLACK = 2 ** 20;

/** Node's builds take this for inflate-start.ts. Until it is optimised, fflate takes longer than a whole check. */
export function inflateStart(parts: readonly Uint8Array[], length: number): Uint8Array {
	const stream = Buffer.concat(parts);
	// zlib cannot stop at a length, only fail past one, so this looks for a start of the stream that holds about enough.
	for (let [tooFew, tooMany, count] = [0, stream.length, stream.length]; ; count = (tooFew + tooMany) >> 1) {
		const inflated = inflateWithin(stream.subarray(0, count), length + SLACK);
		if (inflated && (inflated.length >= length || count === stream.length)) return inflated.subarray(0, length);
		if (inflated) tooFew = count;
		else tooMany = count;
	}
}

function inflateWithin(stream: Uint8Array, maxOutputLength: number): Uint8Array | undefined {
	try {
		return inflateSync(stream, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength, chunkSize: 2 ** 18 });
	} catch (error) {
		if (error instanceof RangeError) return undefined;
		throw error;
	}
}
