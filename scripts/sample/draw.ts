// Draws the sample rig's atlas and the extension's icon from their SVG sources: `npx tsx scripts/sample/draw.ts`.
// A part's viewBox is its place in the setup pose, with y pointing down. The parts in fox/ are drawn once for each
// palette in skins/, and those in scene/ once.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { launchBrowser } from "../../test/support/browser";
import { inProject } from "../project-root";
import { runScript } from "../run-script";
import { packAtlas, type Region } from "./pack-atlas";

runScript(async () => {
	const browser = await launchBrowser();
	try {
		const page = await browser.newPage();
		const regions = await drawParts(page, "scene", "default");
		for (const file of readdirSync(inProject("scripts/sample/skins"))) {
			regions.push(...(await drawParts(page, "fox", parse(file).name)));
		}
		const atlas = packAtlas("lantern-fox.png", regions);
		writeFileSync(inProject("examples/lantern-fox/lantern-fox.atlas"), atlas.text);
		writeFileSync(inProject("examples/lantern-fox/lantern-fox.png"), atlas.png);
		writeFileSync(inProject("media/icon.png"), await rasterise(page, readSource("icon.svg")));
	} finally {
		await browser.close();
	}
});

async function drawParts(page: Page, folder: string, skin: string): Promise<Region[]> {
	const shared = `${readSource("lighting.svg")}<style>${readSource(`skins/${skin}.css`)}</style>`;
	const prefix = skin === "default" ? "" : `${skin}/`;
	const regions: Region[] = [];
	for (const file of readdirSync(inProject(`scripts/sample/${folder}`))) {
		const png = await rasterise(page, readSource(`${folder}/${file}`) + shared);
		regions.push({ name: prefix + parse(file).name, image: PNG.sync.read(png) });
	}
	return regions;
}

/** Takes a picture of the first SVG in the markup, at one pixel to the unit. */
async function rasterise(page: Page, markup: string): Promise<Buffer> {
	const [, width, height] = /viewBox="\S+ \S+ (\S+) (\S+)"/.exec(markup) ?? [];
	if (!width || !height) throw new Error(`This SVG has no viewBox: ${markup.slice(0, 120)}`);
	await page.setViewportSize({ width: Number(width), height: Number(height) });
	await page.setContent(`<style>svg { position: fixed; inset: 0; width: 100vw; height: 100vh }</style>${markup}`);
	return page.screenshot({ omitBackground: true });
}

function readSource(path: string): string {
	return readFileSync(inProject(`scripts/sample/${path}`), "utf8");
}
