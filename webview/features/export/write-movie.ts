import { fetchScript, JOB_PATIENCE, RemoteWorker } from "../../worker/remote-worker";
import type { ClipWriter } from "./clip-writer";
import type { EncoderCalls } from "./serve-encoder";

/** VS Code writes a file in one piece, so all of it must be in memory at the end. */
const LARGEST_FILE = 256 * 2 ** 20;

/** One file for the clip, from an encoder that is loaded only now, and runs in a worker. */
export function movieWriter(extension: "gif" | "webm"): ClipWriter {
	return async (frames, clip, { save, signal }) => {
		const script = await fetchScript(`${extension}-worker.js`, `The ${extension} encoder`);
		const encoder = new RemoteWorker<EncoderCalls>(script, JOB_PATIENCE).endWith(signal);
		try {
			await encoder.call("start", clip);
			let frame = 0;
			for await (const { data } of frames) {
				if ((await encoder.call("add", data.buffer, frame++)) <= LARGEST_FILE) continue;
				throw new Error(`The file would be over ${LARGEST_FILE / 2 ** 20} MiB. Lower the size or the frame rate.`);
			}
			await save(`${clip.stem}.${extension}`, await encoder.call("finish"));
		} finally {
			encoder.end();
		}
	};
}
