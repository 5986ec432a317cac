import { expect, test } from "vitest";
import { decodeText, encodeText } from "../../../server/files/text-file";

const text = '{"name": "腕 🦴 é"}\r\n';
const littleEndian = (content) => Buffer.from(content, "utf16le");

test.each([
	["utf-8", Buffer.from(text), text],
	["utf-8-bom", Buffer.from(`\uFEFF${text}`), text],
	["utf-16le", littleEndian(text), text],
	["utf-16le-bom", littleEndian(`\uFEFF${text}`), text],
	["utf-16be", littleEndian(text).swap16(), text],
	["utf-16be-bom", littleEndian(`\uFEFF${text}`).swap16(), text],
	["windows-1252", Buffer.from([0x22, 0x80, 0x9c, 0xe9, 0x22]), '"€œé"'],
])("%s is read, and written back byte for byte", (encoding, bytes, expected) => {
	const file = decodeText(bytes);
	expect(file).toEqual({ text: expected, encoding });
	expect(Buffer.from(encodeText(file))).toEqual(bytes);
});

test("bytes of an unknown encoding all survive", () => {
	const bytes = Buffer.from(Array.from({ length: 255 }, (_, index) => index + 1));
	expect(Buffer.from(encodeText(decodeText(bytes)))).toEqual(bytes);
});

test("a character that the encoding lacks is refused", () => {
	expect(encodeText({ text: "腕", encoding: "windows-1252" })).toBeUndefined();
});

test("a bad byte does not make a byte order mark part of the text", () => {
	expect(decodeText(Buffer.from([0xef, 0xbb, 0xbf, 0x7b, 0xe9]))).toEqual({ text: "{\uFFFD", encoding: "utf-8-bom" });
});
