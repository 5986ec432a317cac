import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, loadEntry } from "../support/browser";
import { CORPUS, posableExports } from "./posable-exports";

const SHOTS = new Map([
	["coin-pro.json", { animation: "animation", time: 0.6 }],
	["goblins-pro.json", { animation: "walk", time: 0.3, skin: "goblingirl" }],
	["mix-and-match-pro.json", { animation: "dance", time: 0.4, skin: "full-skins/girl" }],
	["spineboy-pro.json", { animation: "portal", time: 1.2 }],
	["tank-pro.json", { animation: "shoot", time: 0.2 }],
]);

let browser: Browser;
let page: Page;
beforeAll(async () => {
	browser = await launchBrowser();
	page = await loadEntry(browser, "test/webview/frame-renderer-entry.ts", { folders: { corpus: CORPUS } });
});
afterAll(() => browser.close());

test.each(posableExports("json").filter(({ name }) => SHOTS.has(posix.basename(name))))(
	"$name is drawn as its official renderer draws it",
	async ({ name, path, atlas }) => {
		const pixels = await page.evaluate((shot) => entry.compare(shot), {
			...SHOTS.get(posix.basename(name)),
			json: readFileSync(path, "utf8"),
			atlas,
			images: atlas.match(/^.*\.png/gm).map((image) => `/corpus/${posix.dirname(name)}/${image}`),
			premultiplied: /pma: ?true/.test(atlas),
			backdrop: [0.2, 0.3, 0.4, 1],
		});
		expect(pixels.drawn).toBeGreaterThan(1000);
		expect(pixels.different).toBeLessThan(20);
	},
);
