import { encode } from "fast-png";
import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { nodeFileSystem } from "../../../server/files/node-file-system";
import { FileCache } from "../../../server/project/file-cache";
import { findLooseImages } from "../../../server/project/find-loose-images";
import { scratchFolder } from "../scratch-folder";

const IMAGE = encode({ width: 1, height: 1, data: new Uint8Array(4) });

test("the images found are the same map until a rig asks for other folders, or one of them changes", async () => {
	const folder = scratchFolder({ "images/gold/head.png": IMAGE, "images/iron/head.png": IMAGE });
	const cache = new FileCache(nodeFileSystem);
	const filesFor = async (region) => {
		const needs = { imageFolder: "./images/", regions: () => new Set([region]) };
		return (await findLooseImages(URI.file(folder.root), needs, cache)).files;
	};
	expect(await filesFor("gold/hea")).toBe(await filesFor("gold/head"));
	expect([...(await filesFor("iron/head")).keys()]).toEqual(["iron/head"]);
	folder.write("images/iron/arm.png", IMAGE);
	cache.forget(URI.file(folder.path("images/iron")));
	expect([...(await filesFor("iron/head")).keys()]).toEqual(["iron/arm", "iron/head"]);
});
