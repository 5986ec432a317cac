import { serve } from "../../worker/serve";
import type { Clip } from "./clip-writer";

/** Compresses each frame as it comes, and keeps only the result. */
export interface Encoder {
	/** Gives how many bytes the file has so far. */
	add(rgba: ArrayBufferLike, frame: number): Promise<number>;
	finish(): Promise<Uint8Array>;
}

export type EncoderCalls = Encoder & { start(clip: Clip): Promise<void> };

/** Inside a worker: encodes one clip. The caller waits for each answer before it asks again. */
export function serveEncoder(start: (clip: Clip) => Promise<Encoder>): void {
	let encoder: Encoder;
	serve({
		start: async (clip) => {
			encoder = await start(clip);
		},
		add: (rgba, frame) => encoder.add(rgba, frame),
		finish: () => encoder.finish(),
	} satisfies EncoderCalls);
}
