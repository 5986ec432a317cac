import { encode } from "fast-png";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { pngChunks } from "../../core/base/png-chunks";
import { patchPng } from "../../webview/features/atlas/patch-png";

const SIZE = { width: 2, height: 2 };
const UNTRIMMED = { offsetX: 0, offsetY: 0, originalWidth: 1, originalHeight: 2 };
// Turned onto its side, with its second pixel off the page.
const PATCH = {
	region: { x: 1, y: 0, width: 1, height: 2, degrees: 90, ...UNTRIMMED },
	pixels: { width: 1, height: 2, data: Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8) },
};

test.each([
	["RGB", { channels: 3, data: Uint8Array.from({ length: 12 }, (_, at) => at * 9) }],
	["grey with alpha", { channels: 2, data: Uint8Array.of(10, 0, 20, 1, 30, 2, 40, 255) }],
	[
		"a palette",
		{
			channels: 1,
			depth: 1,
			data: Uint8Array.of(0x40, 0x80),
			palette: [
				[9, 8, 7, 0],
				[6, 5, 4, 255],
			],
		},
	],
])("a page in %s keeps its other pixels and its text", (_, kind) => {
	const file = Buffer.from(encode({ ...SIZE, ...kind, text: { Author: "A" } }));
	const patched = patchPng(file, SIZE, PATCH);
	const expected = PNG.sync.read(file).data;
	expected.set([1, 2, 3, 4], 4);
	expect(PNG.sync.read(Buffer.from(patched)).data).toEqual(expected);
	expect([...pngChunks(patched)].map(({ name }) => name)).toEqual(["IHDR", "tEXt", "IDAT"]);
});

test.each([
	["not a PNG", Buffer.from("RIFF....WEBP")],
	["rare kind", encode({ ...SIZE, depth: 16, data: new Uint16Array(16) })],
	["has changed", encode({ width: 1, height: 1, data: new Uint8Array(4) })],
])("a page is refused with: %s", (reason, file) => {
	expect(() => patchPng(file, SIZE, PATCH)).toThrow(reason);
});
