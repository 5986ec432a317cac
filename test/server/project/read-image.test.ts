import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { FileCache } from "../../../server/project/file-cache";
import { readImage, readImageWithAlpha } from "../../../server/project/read-image";
import { randomFrom } from "../../differential/mutate";

function noisyPage(side, filterType, isPremultiplied, opaqueRows = 0) {
	const [png, random] = [new PNG({ width: side, height: side }), randomFrom(1)];
	for (let at = 0; at < png.data.length; at += 4) {
		const alpha = at < opaqueRows * side * 4 ? 255 : Math.floor(random() * 256);
		for (const channel of [0, 1, 2]) png.data[at + channel] = random() * (isPremultiplied ? alpha : 255);
		png.data[at + 3] = alpha;
	}
	return PNG.sync.write(png, { filterType });
}

async function read(reader, bytes) {
	let bytesRead = 0;
	const disk = {
		async read(_, length = bytes.length) {
			const part = length < 0 ? bytes.subarray(length) : bytes.subarray(0, length);
			bytesRead += part.length;
			return part;
		},
	};
	return { ...(await reader(URI.file("/page.png"), new FileCache(disk))), bytesRead };
}

// A hundred rows of noise fill several times the bytes that are inflated first.
test.each([0, 1, 2, 3, 4].flatMap((filter) => [0, 100].map((rows) => [filter, rows])))(
	"tells straight pixels from premultiplied ones under PNG filter %d, after %d opaque rows",
	async (filter, rows) => {
		const sampleOf = async (isPremultiplied) =>
			(await read(readImageWithAlpha, noisyPage(128, filter, isPremultiplied, rows))).alphaSample;
		const [premultiplied, straight] = [await sampleOf(true), await sampleOf(false)];
		expect(premultiplied).toEqual({ partlyClear: straight.partlyClear, tooBright: 0 });
		expect(straight.tooBright).toBeGreaterThan(straight.partlyClear / 2);
	},
);

test("reads little of a large page, and still sees when it is cut short", async () => {
	const page = noisyPage(512, 0, false);
	const [plain, sampled] = [await read(readImage, page), await read(readImageWithAlpha, page)];
	expect(plain).toMatchObject({ kind: "image", width: 512 });
	expect(plain.bytesRead).toBeLessThan(1024);
	expect(sampled.bytesRead).toBeLessThan(page.length / 5);
	expect(sampled.alphaSample.tooBright).toBeGreaterThan(sampled.alphaSample.partlyClear / 2);
	expect((await read(readImage, page.subarray(0, -100))).kind).toBe("unknown");
	expect((await read(readImage, Buffer.concat([page, Buffer.from("more")]))).kind).toBe("image");
});
