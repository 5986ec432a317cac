import { expect, test } from "vitest";
import { binary } from "../../../core";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { smallRigWith } from "../../support/small-rig";
import { decoded, encoded } from "./judge";

const bytesOf = (changes, version) => Buffer.from(encoded(smallRigWith(changes, version)).bytes);
const floatBytes = (value) => Buffer.from(Float32Array.of(value).buffer).reverse();

function damaged(bytes, position, replacement) {
	return Buffer.concat([
		bytes.subarray(0, position),
		Buffer.from(replacement),
		bytes.subarray(position + replacement.length),
	]);
}

test.each(FORMAT_VERSIONS)("a %s binary that is cut anywhere gets an error at or before the cut", (version) => {
	const bytes = bytesOf({}, version);
	for (let length = 0; length < bytes.length; length++) {
		const { fault } = binary.decode(bytes.subarray(0, length));
		expect(fault.position).toBeLessThanOrEqual(length);
		expect(fault.message).toContain(`byte ${fault.position}`);
		expect(fault.message).toContain(fault.part);
	}
});

const RIG = bytesOf({
	"/bones/2/y": "1234.5",
	"/animations/wave/bones/tip/rotate": [{ value: 77 }, { time: 1, value: 78 }],
});
const after = (part) => RIG.indexOf(part) + part.length;

test.each([
	["a NaN", RIG.indexOf(floatBytes(1234.5)), floatBytes(Number.NaN), "/bones/2", "a number is NaN"],
	["a later parent", after("tip"), [3], "/bones/2", "there is no bone number 3"],
	["a huge count", RIG.indexOf("root") - 2, [0xff, 0xff, 0xff, 0xff, 0x07], "/bones", "it announces 2147483647 items"],
	["a name that is no UTF-8", RIG.indexOf("flag") - 1, [5, 0x80], "the string table", "a text is not UTF-8"],
	[
		"an unknown curve",
		after(floatBytes(78)),
		[9],
		"/animations/wave/bones/tip/rotate/0",
		"there is no curve type number 9",
	],
	["more after its end", RIG.length, [7, 7], "what follows the animations", "the skeleton ends there"],
])("%s is told with its byte and its part", (_, position, replacement, part, reason) => {
	const message = expect.stringContaining(`at byte ${position}, in ${part}: ${reason}`);
	expect(binary.decode(damaged(RIG, position, replacement))).toEqual({ fault: { position, part, message } });
});

test("padding, bounds that are no number, and an offset into a larger buffer are no damage", () => {
	const padded = Buffer.concat([
		Buffer.of(1, 2, 3),
		damaged(RIG, after("4.2.43"), floatBytes(Number.NaN)),
		Buffer.alloc(3),
	]);
	expect(decoded(padded.subarray(3))).toBe(decoded(RIG));
});

test("a character of four bytes is read too", () => {
	expect(JSON.parse(decoded(damaged(RIG, RIG.indexOf("goal"), Buffer.from("😀")))).bones[3].name).toBe("😀");
});

test("a version without a known layout is named", () => {
	const { fault } = binary.decode(damaged(RIG, RIG.indexOf("4.2"), Buffer.from("4.7")));
	expect(fault.message).toBe("This binary skeleton is from Spine 4.7.43; Rigscope reads those from 3.6 to 4.3.");
});

test("a list or a file past its limit is refused", () => {
	const withZeros = (bytes, count) => Buffer.concat([bytes, Buffer.alloc(count)]);
	const longList = damaged(RIG, RIG.indexOf("root") - 2, [0x81, 0x92, 0xf4, 0x01]);
	expect(binary.decode(withZeros(longList, 5e6)).fault.message).toContain(
		"4000001 items, and Rigscope reads up to 4000000",
	);
	expect(binary.decode(withZeros(RIG, 2 ** 26)).fault.message).toContain("reads up to 64 MiB");
});
