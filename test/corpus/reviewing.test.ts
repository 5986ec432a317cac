import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runCli } from "../server/cli/run-cli";
import { scratchFolder } from "../server/scratch-folder";
import { launchBrowser, loadEntry } from "../support/browser";
import { CORPUS, posableExports } from "./posable-exports";

describe("diff finds no change", () => {
	test.each([
		["3.8/goblins/goblins-pro.json", "4.3/goblins/goblins-pro.json"],
		["4.2/goblins/goblins-pro.json", "4.2/goblins/goblins-pro.skel"],
	])("from %s to %s", (before, after) => {
		expect(runCli({ root: CORPUS }, ["diff", before, after]).stdout).toContain("The poses are the same.");
	});

	test.each(["3.8/raptor/raptor-pro.json", "4.0/coin/coin-pro.json", "4.2/celestial-circus/celestial-circus-pro.json"])(
		"in %s converted to 4.3",
		(name) => {
			const folder = scratchFolder({});
			runCli(folder, ["convert", join(CORPUS, name), "--to", "4.3", "-o", "new.json"]);
			expect(runCli(folder, ["diff", join(CORPUS, name), "new.json"]).stdout).toContain("The poses are the same.");
		},
	);
});

describe("the rasteriser agrees with the stage", () => {
	// Between them they have clipping, additive slots, dark colours and both alpha modes.
	const POSES = new Map([
		["coin-pro.json", { animation: "animation", time: 0.6 }],
		["spineboy-pro.json", { animation: "portal", time: 1.2 }],
		["tank-pro.json", { animation: "shoot", time: 0.2 }],
	]);
	let browser: Browser;
	let page: Page;
	beforeAll(async () => {
		browser = await launchBrowser();
		page = await loadEntry(browser, "test/webview/raster-entry.ts", { folders: { corpus: CORPUS } });
	});
	afterAll(() => browser.close());

	test.each(posableExports("json").filter(({ name }) => POSES.has(posix.basename(name))))(
		"on $name",
		async ({ name, path, atlas }) => {
			const { drawn, different } = await page.evaluate((shot) => entry.compare(shot), {
				json: readFileSync(path, "utf8"),
				// No export asks for mipmaps, so one of them is made to.
				atlas: name.startsWith("4.1/tank") ? atlas.replace(/filter: ?Linear/, "filter: MipMapLinearLinear") : atlas,
				images: atlas.match(/^.*\.png/gm).map((image) => `/corpus/${posix.dirname(name)}/${image}`),
				premultiplied: /pma: ?true/.test(atlas),
				request: POSES.get(posix.basename(name)),
				backdrop: [0, 0, 0, 0],
				size: 512,
			});
			expect(drawn).toBeGreaterThan(10_000);
			expect(different).toBeLessThan(512 ** 2 * 0.0005);
		},
	);
});
