import type { Pixels } from "../../core/protocol/pixels";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0];

/** A PNG of exactly these bytes, which a canvas's own encoder does not give for faint pixels. */
export async function encodePng({ width, height, data }: Pixels): Promise<Uint8Array<ArrayBuffer>> {
	// Each row starts with its filter, where 0 is none.
	const rowSize = width * 4;
	const rows = new Uint8Array((rowSize + 1) * height);
	for (let y = 0; y < height; y++) rows.set(data.subarray(y * rowSize, (y + 1) * rowSize), y * (rowSize + 1) + 1);
	const deflated = await bytesOf(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate")));

	const header = Uint8Array.of(...uint32(width), ...uint32(height), ...EIGHT_BIT_RGBA);
	const chunks = [chunk("IHDR", header), chunk("IDAT", deflated), chunk("IEND", new Uint8Array())];
	return bytesOf(new Blob([SIGNATURE, ...chunks]));
}

function chunk(type: string, content: Uint8Array): Uint8Array<ArrayBuffer> {
	const bytes = new Uint8Array(content.length + 12);
	bytes.set(uint32(content.length));
	bytes.set(new TextEncoder().encode(type), 4);
	bytes.set(content, 8);
	bytes.set(uint32(crc32(bytes.subarray(4, -4))), content.length + 8);
	return bytes;
}

function crc32(bytes: Uint8Array): number {
	let crc = -1;
	for (const byte of bytes) {
		crc ^= byte;
		for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
	}
	return ~crc;
}

function uint32(value: number): number[] {
	return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

async function bytesOf(source: Blob | ReadableStream): Promise<Uint8Array<ArrayBuffer>> {
	return new Uint8Array(await new Response(source).arrayBuffer());
}
