import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { firstRowsOf } from "../../../server/project/png-rows";
import { randomFrom } from "../../differential/mutate";

const [WIDTH, HEIGHT] = [97, 120];

/** Noise, in which a pixel often repeats the one to its left or above it. */
function page() {
	const [png, random] = [new PNG({ width: WIDTH, height: HEIGHT }), randomFrom(1)];
	for (let at = 0; at < png.data.length; at += 4) {
		const from = at - [4, WIDTH * 4, at + 4][Math.floor(random() * 3)];
		for (const channel of [0, 1, 2, 3]) png.data[at + channel] = png.data[from + channel] ?? random() * 256;
	}
	return png;
}

const joined = (rows) => Buffer.concat(Array.from(rows, (row) => row.slice()));

test.each([0, 1, 2, 3, 4, -1])("gives every pixel back under filter %d", (filterType) => {
	const png = page();
	expect(joined(firstRowsOf(PNG.sync.write(png, { filterType }), WIDTH, 2 ** 20)).equals(png.data)).toBe(true);
});

test("gives only whole rows of a file that is cut short, or past the limit", () => {
	const png = page();
	const file = PNG.sync.write(png);
	for (const rows of [firstRowsOf(file.subarray(0, 9000), WIDTH, 2 ** 20), firstRowsOf(file, WIDTH, 9000)]) {
		const pixels = joined(rows);
		expect(pixels.length).toBeGreaterThan(0);
		expect(pixels.length).toBeLessThan(png.data.length);
		expect(pixels.equals(png.data.subarray(0, pixels.length))).toBe(true);
	}
});
