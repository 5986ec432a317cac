export interface PngChunk {
	readonly name: string;
	/** As much of it as there is. */
	readonly data: Uint8Array;
	readonly isWhole: boolean;
}

/** After a PNG's signature, each chunk is a length, a name, the data and a checksum. */
export function* pngChunks(bytes: Uint8Array): Generator<PngChunk> {
	const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
	for (let at = 8; at + 8 <= bytes.length; ) {
		const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
		if (name === "IEND") return;
		const end = at + 8 + view.getUint32(at);
		yield { name, data: bytes.subarray(at + 8, end), isWhole: end + 4 <= bytes.length };
		at = end + 4;
	}
}
