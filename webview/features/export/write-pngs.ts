import type { Pixels } from "../../../core/protocol/pixels";
import { type Clip, type ClipOutput, frameName } from "./clip-writer";
import { encodePng } from "./encode-png";

/** A file for each frame, in a folder for the animation. */
export async function writePngs(frames: AsyncIterable<Pixels>, clip: Clip, output: ClipOutput): Promise<void> {
	let frame = 0;
	for await (const pixels of frames) {
		await output.save(`${clip.stem}/${frameName(clip, frame++)}.png`, await encodePng(pixels));
	}
}
