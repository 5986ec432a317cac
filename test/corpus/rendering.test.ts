import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { useEntry } from "../webview/use-entry";
import { CORPUS, posableExports } from "./posable-exports";

const SHOTS = new Map([
	["coin-pro.json", { animation: "animation", time: 0.6 }],
	["goblins-pro.json", { animation: "walk", time: 0.3, skin: "goblingirl" }],
	["mix-and-match-pro.json", { animation: "dance", time: 0.4, skin: "full-skins/girl" }],
	["spineboy-pro.json", { animation: "portal", time: 1.2 }],
	["tank-pro.json", { animation: "shoot", time: 0.2 }],
]);

const inPage = useEntry("test/corpus/rendering-entry.ts", { folders: { corpus: CORPUS } });

const shots = posableExports("json").flatMap(({ name, path, atlas }) => {
	const request = SHOTS.get(posix.basename(name));
	if (!request) return [];
	const images = atlas.match(/^.*\.png/gm).map((image) => `/corpus/${posix.dirname(name)}/${image}`);
	const rig = { json: readFileSync(path, "utf8"), atlas, images, premultiplied: /pma: ?true/.test(atlas) };
	return { name, rig, request };
});

test.each(shots)("$name is drawn as its official renderer draws it", async ({ rig, request }) => {
	const pixels = await inPage("compareWithOfficial", { ...rig, ...request, backdrop: [0.2, 0.3, 0.4, 1] });
	expect(pixels.drawn).toBeGreaterThan(1000);
	expect(pixels.different).toBeLessThan(20);
});

// Between them, the rigs that need no skin have clipping, additive slots, dark colours and both alpha modes.
test.each(shots.filter(({ request }) => !request.skin))(
	"the rasteriser agrees with the stage on $name",
	async ({ name, rig, request }) => {
		// No export asks for mipmaps, so one of them is made to.
		const mipmapped = rig.atlas.replace(/filter: ?Linear/, "filter: MipMapLinearLinear");
		const atlas = name.startsWith("4.1/tank") ? mipmapped : rig.atlas;
		const pixels = await inPage("compareWithRaster", { ...rig, atlas, request, backdrop: [0, 0, 0, 0], size: 512 });
		expect(pixels.drawn).toBeGreaterThan(10_000);
		expect(pixels.different).toBeLessThan(512 ** 2 * 0.0005);
	},
);
