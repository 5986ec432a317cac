import type { Reply } from "../../core/protocol/panel-messages";
import { PendingCalls } from "../pending-calls";
import { bundleUrl } from "../worker/bundle-url";
import type { ClipWriter } from "./clip-writer";
import type { EncoderCall } from "./serve-encoder";

/** One file for the clip, from an encoder that is loaded only now, and runs in a worker. */
export function movieWriter(extension: "gif" | "webm"): ClipWriter {
	return async (frames, clip, { save, signal }) => {
		const url = await bundleUrl(`${extension}-worker.js`, `The ${extension} encoder`);
		const worker = new Worker(url);
		const calls = new PendingCalls();
		worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => calls.settle(data));
		worker.addEventListener("error", (event) => calls.rejectAll(new Error(`The encoder crashed: ${event.message}`)));
		signal.addEventListener("abort", () => calls.rejectAll(signal.reason));
		const call = <Result>(step: EncoderCall["step"], transfer: Transferable[] = []): Promise<Result> => {
			signal.throwIfAborted();
			return calls.start((id) => worker.postMessage({ id, step } satisfies EncoderCall, transfer));
		};
		try {
			await call({ clip });
			for await (const pixels of frames) await call({ pixels }, [pixels.data.buffer]);
			await save(`${clip.stem}.${extension}`, await call("finish"));
		} finally {
			worker.terminate();
			URL.revokeObjectURL(url);
		}
	};
}
