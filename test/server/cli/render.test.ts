import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { blockAtlas, blockFiles, blockRig, stripes } from "../../webview/panel/block-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const [RED, GREEN, CLEAR] = ["255,0,0,255", "0,255,0,255", "0,0,0,0"];

test("draws a pose on a transparent square", () => {
	const { status, stderr, image, at } = render(blockFiles());
	expect([status, stderr, image.width, image.height]).toEqual([0, "", 512, 512]);
	expect([at(50, 358), at(460, 358), at(256, 358)]).toEqual([RED, GREEN, CLEAR]);
});

test("draws a contact sheet with one camera for all its cells", () => {
	const { image, at } = render(blockFiles(), "--animation roll --frames 3 --size 100 --background 102030");
	const backdrop = "16,32,48,255";
	expect([image.width, image.height]).toEqual([200, 200]);
	expect([at(90, 70), at(190, 70), at(190, 50), at(90, 130), at(150, 150)]).toEqual([
		GREEN,
		backdrop,
		GREEN,
		GREEN,
		backdrop,
	]);
});

test("gives straight colours from a premultiplied page", () => {
	const page = PNG.sync.read(stripes(undefined, 128));
	page.data = page.data.map((value) => Math.min(value, 128));
	const atlas = blockAtlas().replace("filter", "pma: true\nfilter");
	const { at } = render({ ...blockFiles(), "rig.atlas": atlas, "rig.png": PNG.sync.write(page) });
	expect(at(50, 358)).toBe("255,0,0,128");
});

test("draws loose images, and outlines what has none", () => {
	const rig = { ...blockRig(), skeleton: { spine: "4.2.43", images: "./images/" } };
	const { status, stderr, at } = render({ "rig.json": rig, "images/red.png": stripes(["red"]) });
	expect([status, at(50, 358), at(460, 358)]).toEqual([0, RED, expect.stringMatching(/^12\d,12\d,12\d,38$/)]);
	expect(stderr).toContain('drew outlines for 2 regions with no image, starting with "green"');
});

const stripesAs = (format) => readFileSync(inProject(`test/fixtures/pages/stripes.${format}`));

test.each(["webp", "jpg", "avif"])("draws from a page in %s", (format) => {
	const page = `rig.${format}`;
	const { stderr, at } = render({ "rig.json": blockRig(), "rig.atlas": blockAtlas(page), [page]: stripesAs(format) });
	const nearly = (color) => color.split(",").map((value) => expect.closeTo(Number(value), -1));
	const seen = [at(50, 358), at(460, 358)].map((color) => color.split(",").map(Number));
	expect([stderr, seen]).toEqual(["", [nearly(RED), nearly(GREEN)]]);
});

test("says that it found no art", () => {
	const { status, stderr } = render({ "rig.json": blockRig() });
	expect([status, stderr]).toEqual([0, expect.stringContaining("no art was found")]);
});

test.each([
	["over the art", blockFiles(), /^$/, RED],
	["with no atlas", { "rig.json": blockRig() }, /no art was found/, expect.stringMatching(/,38$/)],
	[
		"with an image missing",
		{ ...blockFiles(), "rig.atlas": blockAtlas("gone.png") },
		/drew no art; gone.png/,
		expect.stringMatching(/,38$/),
	],
])("draws a wireframe %s", (_, files, note, inside) => {
	const { status, stderr, at } = render(files, "--wireframe");
	const [diagonal, bone] = [at(71, 337), at(470, 358)].map((pixel) => pixel.split(",").map(Number));
	expect([status, stderr, at(30, 340)]).toEqual([0, expect.stringMatching(note), inside]);
	expect(diagonal[2] - diagonal[1]).toBeGreaterThan(30);
	expect(bone[0] - bone[2]).toBeGreaterThan(150);
});

const huge = stripes();
huge.writeUInt32BE(60_000, 16);

test.each([
	["a page of another format", { "rig.png": "GIF89a........" }, "", "rig.png: not a PNG, WebP, JPEG or AVIF"],
	["a JPEG that is cut short", { "rig.png": stripesAs("jpg").subarray(0, -10) }, "", "the JPEG is cut short"],
	["an AVIF that is cut short", { "rig.png": stripesAs("avif").subarray(0, -10) }, "", "the AVIF is damaged"],
	["a page that is cut short", { "rig.png": stripes().subarray(0, 60) }, "", "rig.png: the PNG is cut short"],
	["a missing page", { "rig.atlas": blockAtlas("gone.png") }, "", "gone.png: no such image"],
	["a huge page", { "rig.png": huge }, "", "the limit is 8192 a side"],
	["a huge picture", {}, "--size 5000", "from 1 to 4096"],
	["a huge sheet", {}, "--animation roll --frames 400", "10240 × 10240 pixels"],
	["an output that would replace the rig", {}, "-o rig.json", "must end in .png"],
])("refuses %s, and writes nothing", (_, files, options, reason) => {
	const { status, stderr, image } = render({ ...blockFiles(), ...files }, options);
	expect([status, stderr, image]).toEqual([2, expect.stringContaining(reason), false]);
});

function render(files, options = "") {
	const folder = scratchFolder(files);
	const run = runCli(folder, `render rig.json -o out.png ${options}`.trim().split(" "));
	const path = join(folder.root, "out.png");
	const image = existsSync(path) && PNG.sync.read(readFileSync(path));
	const at = (x, y) => image.data.subarray((y * image.width + x) * 4, (y * image.width + x + 1) * 4).join();
	return { ...run, image, at };
}
