import type { URI } from "vscode-uri";
import type { Pixels } from "../../../core/protocol/pixels";
import { decodeImage, ImageError, readImageHeader } from "../../files/decode-image";
import { FileError, type FileSystem } from "../../files/file-system";
import { drawPicture, type PictureOptions } from "../../posing/draw-picture";
import { loadTextures, whyTooLarge } from "../../posing/load-textures";
import { sheetLayout } from "../../posing/sheet-layout";
import { failureMessage } from "../command-error";
import { printNotes } from "../open-posable";
import { openForPose, type PoseFlags } from "../pose/open-for-pose";
import { requirePngOutput, writeOutput } from "../write-output";
import { findPageFiles } from "./page-files";

export interface RenderFlags extends PoseFlags, PictureOptions {
	readonly output: string;
	readonly alpha?: "premultiplied" | "straight";
}

/** `rigscope render`. Returns the exit code. */
export async function runRender(file: string, flags: RenderFlags): Promise<number> {
	requirePngOutput(flags.output);
	const layout = sheetLayout(flags);
	const rig = await openForPose(file, flags);
	const pages = await findPageFiles(rig, flags.alpha);
	const artNotes: string[] = [];
	const { png, notes } = await drawPicture(rig, { ...flags, layout, hasArt: rig.art.kind !== "none" }, (frames) =>
		loadTextures(rig, frames, pages, ({ uri }, room) => readPage(rig.disk, uri, room)).catch((error: unknown) => {
			if (!flags.wireframe || !(error instanceof FileError)) throw error;
			artNotes.push(`drew no art; ${failureMessage(error)}`);
			return new Map();
		}),
	);
	await writeOutput(flags.output, png);
	printNotes(rig, [...artNotes, ...notes]);
	return 0;
}

async function readPage(disk: FileSystem, uri: URI, room: number): Promise<Pixels> {
	const bytes = await disk.read(uri);
	if (!bytes) throw new FileError(uri, "no such image");
	try {
		const reason = whyTooLarge(readImageHeader(bytes), room);
		if (reason) throw new ImageError(reason);
		return await decodeImage(bytes);
	} catch (error) {
		throw error instanceof ImageError ? new FileError(uri, error.message) : error;
	}
}
