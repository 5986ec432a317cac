import { type ImageRequest, type RegionImages, RigAnalysis } from "../../../core";
import { decodeImage } from "../../files/decode-image";
import { nodeFileSystem } from "../../files/node-file-system";
import { FileCache } from "../../project/file-cache";
import { readRegions } from "../../project/read-regions";
import { openSurroundings } from "../open-rig";
import type { RigFile } from "../rig-file";

/** Finds a rig's art, and answers what intents ask about it. */
export async function imageReader(
	{ path, text }: RigFile,
	atlas: string | undefined,
): Promise<(request: ImageRequest) => Promise<RegionImages>> {
	const cache = new FileCache(nodeFileSystem);
	const { art } = await openSurroundings(path, new RigAnalysis(text), { atlas }, cache);
	// Intents in a row mostly need the same page.
	let last: { readonly key: string; readonly pixels: ReturnType<typeof decodeImage> } | undefined;
	return (request) =>
		readRegions(request, art, cache, (bytes, file) => {
			if (last?.key !== file.toString()) last = { key: file.toString(), pixels: decodeImage(bytes) };
			return last.pixels;
		});
}
