import { type URI, Utils } from "vscode-uri";
import type { ImageRequest, RegionImages, RigAnalysis } from "../../../core";
import { quote } from "../../../core/base/wording";
import type { Refusal } from "../../../core/protocol/intents";
import { FileError } from "../../files/file-system";
import { findSurroundings } from "../../project/find-surroundings";
import { readRegions } from "../../project/read-regions";
import { FileGate } from "../file-gate";
import type { Session } from "../session";

/** What an edit must know of a rig's art, from the files that the preview too would be allowed to read. */
export async function readImagesFor(
	uri: URI,
	rig: RigAnalysis,
	request: ImageRequest,
	{ files, host, workspaceFolders }: Session,
): Promise<RegionImages | Refusal> {
	const gate = new FileGate([Utils.dirname(uri), ...workspaceFolders], files);
	try {
		const { art, failure } = await findSurroundings(uri, rig, files);
		if (failure) throw failure;
		return await readRegions(request, art, files, async (bytes, file) => {
			if ((await gate.admit(file)) === "outside") throw new Error("it lies outside the workspace and the rig's folder");
			return host.decodeImage(bytes);
		});
	} catch (error) {
		if (!(error instanceof FileError)) throw error;
		return { refusal: `The edit needs ${quote(Utils.basename(error.uri))}: ${error.message}.` };
	}
}
