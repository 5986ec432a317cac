import { PNG } from "pngjs";
import { expect, test, vi } from "vitest";
import { URI } from "vscode-uri";
import { nodeFileSystem } from "../../../server/files/node-file-system";
import { RegionPictures } from "../../../server/lsp/features/editing/region-pictures";
import { FileCache } from "../../../server/project/file-cache";
import { scratchFolder } from "../scratch-folder";

test("the pages last hovered stay decoded, as many as fit in one of 4,096 pixels a side", async () => {
	const half = PNG.sync.write(new PNG({ width: 4096, height: 2048 }), {
		filterType: 0,
		colorType: 0,
		inputColorType: 0,
	});
	const folder = scratchFolder({ a: half, b: half, c: half });
	const decodeImage = vi.fn(async () => new PNG({ width: 1, height: 1 }));
	const pictures = new RegionPictures({
		files: new FileCache(nodeFileSystem),
		workspaceFolders: [],
		host: { decodeImage },
	});
	const art = { kind: "loose", uri: URI.file(folder.root), files: new Map(["a", "b", "c"].map((it) => [it, it])) };
	const decoded = [];
	for (const name of "abacab") {
		decodeImage.mockClear();
		expect(await pictures.dataUri(URI.file(folder.path("rig.json")), art, name)).toMatch(/^data:image\/png/);
		if (decodeImage.mock.calls.length > 0) decoded.push(name);
	}
	expect(decoded).toEqual(["a", "b", "c", "b"]);
});
