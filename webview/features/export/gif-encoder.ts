import { decode, Encoder as StillEncoder } from "modern-gif";
import type { Pixels } from "../../../core/protocol/pixels";
import type { Clip } from "./clip-writer";
import type { Encoder } from "./serve-encoder";

/**
 * modern-gif holds every frame's pixels until it has chosen one palette for them all. To keep memory flat it is given
 * one frame at a time, and the stills are joined here, each with its own palette.
 */
export async function startGif({ viewport: { width, height }, fps, loops }: Clip): Promise<Encoder> {
	const header = [...ascii("GIF89a"), ...uint16(width), ...uint16(height), NO_GLOBAL_PALETTE, 0, 0];
	const parts = [Uint8Array.from([...header, ...(loops ? LOOP_FOR_EVER : [])])];
	let size = 0;
	// Delays are whole hundredths of a second, so each is rounded against the clock and the errors do not add up.
	const startOf = (frame: number): number => Math.round((frame * 100) / fps);
	return {
		add: async (rgba, frame) => {
			const pixels = { width, height, data: new Uint8Array(rgba) };
			const blocks = await frameBlocks(pixels, startOf(frame + 1) - startOf(frame));
			parts.push(...blocks);
			for (const block of blocks) size += block.length;
			return size;
		},
		finish: async () => new Uint8Array(await new Blob([...parts, Uint8Array.of(TRAILER)]).arrayBuffer()),
	};
}

const NO_GLOBAL_PALETTE = 0x70;
const LOCAL_PALETTE_OF_256 = 0x87;
const GRAPHIC_CONTROL = [0x21, 0xf9, 4];
const CLEAR_AFTERWARDS_WITH_TRANSPARENCY = 0x09;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
const LOOP_FOR_EVER = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
const TRANSPARENT_INDEX = 255;

async function frameBlocks({ width, height, data }: Pixels, delay: number): Promise<Uint8Array<ArrayBuffer>[]> {
	// A GIF's pixel is opaque or clear.
	for (let at = 3; at < data.length; at += 4) data[at] = (data[at] ?? 0) < 128 ? 0 : 255;
	const encoder = new StillEncoder({ width, height, backgroundColorIndex: TRANSPARENT_INDEX });
	await encoder.encode({ data: new Uint8ClampedArray(data) });
	const still = new Uint8Array(await encoder.flush());
	const { colorTable, frames } = decode(still);
	const [image] = frames;
	const firstData = image?.dataPositions[0]?.[0];
	if (!colorTable || !image || firstData === undefined) throw new Error("The GIF encoder gave no picture.");
	const control = [...GRAPHIC_CONTROL, CLEAR_AFTERWARDS_WITH_TRANSPARENCY, ...uint16(delay), TRANSPARENT_INDEX, 0];
	const descriptor = [
		IMAGE,
		...[image.left, image.top, image.width, image.height].flatMap(uint16),
		LOCAL_PALETTE_OF_256,
	];
	// The code size and the first block's length come before the data, and the still's own trailer after it.
	return [Uint8Array.from([...control, ...descriptor, ...colorTable.flat()]), still.slice(firstData - 2, -1)];
}

function uint16(value: number): number[] {
	return [value & 0xff, value >> 8];
}

function ascii(text: string): Uint8Array {
	return new TextEncoder().encode(text);
}
