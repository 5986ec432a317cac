import { expect, test } from "vitest";
import { FLOAT_ROOM, printFloats } from "../../../core/binary/print-floats";
import { randomFrom } from "../../differential/mutate";

function printed(values) {
	const floats = Float32Array.from(values);
	const out = Buffer.alloc(floats.length * FLOAT_ROOM);
	const end = printFloats(floats, new Int32Array(floats.buffer), 0, floats.length, new DataView(out.buffer), 0);
	return out.toString("latin1", 0, end - 2).split(", ");
}

test("a float is written as people write it", () => {
	const texts = [
		"0",
		"-0",
		"1",
		"-12",
		"0.1",
		"0.33333334",
		"1234.5",
		"9999.999",
		"16777216",
		"0.0001",
		"1.5e-7",
		"1e30",
	];
	expect(printed(texts.map(Number))).toEqual(texts);
});

test("a float comes back the same from JSON, and would not with a digit fewer", () => {
	const random = randomFrom(1);
	const count = Number(process.env.FUZZ_RUNS ?? 10) * 1000;
	const powers = Array.from({ length: 277 }, (_, index) => 2 ** (index - 149));
	const floats = Float32Array.from([
		...powers.flatMap((power) => [power, power * (1 - 2 ** -24), power * (1 + 2 ** -23)]),
		...Array.from({ length: count }, () => (random() - 0.5) * 2 ** (random() * 80 - 55)),
		...Array.from({ length: count }, () => Number((random() * 2 ** (random() * 20 - 6)).toFixed(random() * 7))),
	]);
	const wrong = printed(floats).filter((text, index) => {
		const float = floats[index];
		const digits = text.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "").length;
		const isTooLong = digits > 1 && Math.fround(Number(float.toPrecision(digits - 1))) === float;
		return isTooLong || !Object.is(Math.fround(JSON.parse(text)), float);
	});
	expect(wrong).toEqual([]);
}, 600_000);
