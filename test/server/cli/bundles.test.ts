import { readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { openPosable } from "../../../server/cli/open-posable";
import { blockAtlas, blockFiles, blockRig, stripes } from "../../webview/panel/block-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

function zipped(files: Record<string, string | Uint8Array>, top = "") {
	return zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [top + name, Buffer.from(file)])));
}

test("a zip renders as its files do, and nothing is unpacked", () => {
	const folder = scratchFolder({ ...blockFiles(), "art/rig.zip": zipped(blockFiles(), "top\\") });
	const runs = ["rig.json", "art/rig.zip"].map((rig, index) =>
		runCli(folder, ["render", rig, "--size", "32", "-o", `${index}.png`]),
	);
	expect(runs).toMatchObject(Array(2).fill({ status: 0, stderr: "" }));
	expect(readFileSync(folder.path("1.png"))).toEqual(readFileSync(folder.path("0.png")));
	expect(readdirSync(folder.path("art"))).toEqual(["rig.zip"]);
});

test("of several skeletons, one is named by a path through the zip", async () => {
	const other = JSON.stringify({ ...blockRig(), animations: { hop: {} } });
	const { path } = scratchFolder({ "a.zip/both.zip": zipped({ ...blockFiles(), "foe.json": other }) });
	await expect(openPosable(path("a.zip/both.zip"))).rejects.toThrow(/holds 2 .*zip\/foe.json or .*zip\/rig.json$/);
	await expect(openPosable(path("a.zip/both.zip/x.json"))).rejects.toThrow("no such file in the zip");
	expect(await openPosable(path("a.zip/both.zip/foe.json"))).toMatchObject({
		animationNames: ["hop"],
		art: { fileName: "rig.atlas" },
	});
});

test("nothing outside a zip is read through it, but the user may name an atlas there", async () => {
	const { path, write } = scratchFolder({ "rig.atlas": blockAtlas(), "rig.png": stripes(), "red.png": stripes() });
	write("page.zip", zipped({ ...blockFiles(), "rig.atlas": blockAtlas("../rig.png") }));
	const loose = { ...blockRig(), skeleton: { spine: "4.2.43", images: path("") } };
	write("loose.zip", zipped({ "rig.json": JSON.stringify(loose) }));
	expect((await openPosable(path("page.zip"))).art.images.get("../rig.png").kind).toBe("missing");
	expect((await openPosable(path("loose.zip"))).art.kind).toBe("none");
	const { art } = await openPosable(path("loose.zip"), { atlas: path("rig.atlas") });
	expect(art.images.get("rig.png").kind).toBe("image");
});
