import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fixtureAtlas, fixtureRig } from "../runtime/fixture-rig";
import { VERSIONS } from "../runtime/official";
import { launchBrowser, loadEntry } from "../support/browser";

const size = 256;

let browser: Browser;
let page: Page;
beforeAll(async () => {
	browser = await launchBrowser();
	page = await loadEntry(browser, "test/webview/raster-entry.ts");
});
afterAll(() => browser.close());

// The rig has clipping, a dark colour and every blend mode.
describe.each(VERSIONS)("the rasteriser agrees with the stage on %s", (version) => {
	test.each([
		["straight pages", { pma: false }, [0.2, 0.3, 0.4, 1]],
		["premultiplied pages", { pma: true }, [0.2, 0.3, 0.4, 1]],
		["no backdrop", { pma: false }, [0, 0, 0, 0]],
	])("with %s", async (_, atlas, backdrop) => {
		const shot = { json: JSON.stringify(fixtureRig(version)), atlas: fixtureAtlas(atlas), premultiplied: atlas.pma };
		const request = { animation: "wave", time: 0.25 };
		const { drawn, different } = await page.evaluate((all) => entry.compare(all), { ...shot, request, backdrop, size });
		expect(drawn).toBeGreaterThan(size ** 2 / 4);
		expect(different).toBeLessThan(size ** 2 * 0.0005);
	});
});
