import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { RUNTIME_VERSIONS } from "../../core/protocol/version";
import { fixtureAtlas, fixtureRig } from "../runtime/fixture-rig";
import { useEntry } from "./use-entry";

const inPage = useEntry("test/webview/frame-renderer-entry.ts");

describe.each(RUNTIME_VERSIONS)("matches the official renderer of %s", (version) => {
	test.each([
		["straight pages", { pma: false }, [0.2, 0.3, 0.4, 1]],
		["premultiplied pages", { pma: true }, [0.2, 0.3, 0.4, 1]],
		["no backdrop", { pma: false }, [0, 0, 0, 0]],
		["the nearest filter", { pma: true, filter: "Nearest, Nearest" }, [0, 0, 0, 0]],
	])("with %s", async (_, atlas, backdrop) => {
		const pixels = await inPage("compare", { ...shotOf(version, atlas), backdrop });
		expect(pixels.drawn).toBeGreaterThan(20_000);
		expect(pixels.different).toBeLessThan(20);
	});
});

test("draws a slot that is larger than a batch", async () => {
	expect(await coverage({ padding: 70_000 })).toBe(await coverage());
});

test("draws a ghost fainter", async () => {
	const ratio = (await coverage({ opacity: 0.25 })) / (await coverage());
	expect(ratio).toBeGreaterThan(0.2);
	expect(ratio).toBeLessThan(0.35);
});

test("skips the slots of a missing page", async () => {
	expect(await coverage({ pages: false })).toBe(0);
});

test("draws the same after its context was lost", async () => {
	const before = await coverage();
	expect(await coverage({ loseContext: true })).toBe(before);
});

function coverage(options = {}) {
	const shot = shotOf("4.2", { pma: true, filter: "Nearest, Nearest" });
	return inPage("coverage", shot, options);
}

function shotOf(version, atlas) {
	return {
		json: JSON.stringify(fixtureRig(version)),
		atlas: fixtureAtlas(atlas),
		images: [0, 1].map((index) => pageImage(index, atlas.pma)),
		premultiplied: atlas.pma,
		animation: "wave",
		time: 0.25,
	};
}

/** Colour and alpha both vary, so that a wrong UV, page or alpha mode shows. */
function pageImage(index, premultiplied) {
	const png = new PNG({ width: 64, height: 64 });
	for (let pixel = 0; pixel < 64 * 64; pixel++) {
		const [x, y] = [pixel % 64, pixel >> 6];
		const alpha = [255, 160, 60][((x >> 2) + (y >> 2)) % 3];
		const color = [x * 4, y * 4, index ? 40 : 220].map((value) => (premultiplied ? (value * alpha) / 255 : value));
		png.data.set([...color, alpha], pixel * 4);
	}
	return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}
