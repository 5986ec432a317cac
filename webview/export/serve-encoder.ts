import { errorMessage } from "../../core/base/error-message";
import type { Reply } from "../../core/protocol/panel-messages";
import type { Pixels } from "../../core/protocol/pixels";
import type { Clip } from "./clip-writer";

/** Compresses each frame as it comes, and keeps only the result. */
export interface Encoder {
	/** Gives how many bytes the file has so far. */
	add(pixels: Pixels, frame: number): Promise<number>;
	finish(): Promise<Uint8Array>;
}

export interface EncoderCall {
	readonly id: number;
	readonly step: { readonly clip: Clip } | { readonly pixels: Pixels } | "finish";
}

/** VS Code writes a file in one piece, so all of it must be in memory at the end. */
const LARGEST_FILE = 256 * 2 ** 20;

/** Inside a worker: encodes one clip. The caller waits for each answer before it asks again. */
export function serveEncoder(start: (clip: Clip) => Promise<Encoder>): void {
	let encoder: Encoder | undefined;
	let frame = 0;

	async function take(step: EncoderCall["step"]): Promise<Uint8Array | undefined> {
		if (step === "finish") return encoder?.finish();
		if ("clip" in step) encoder = await start(step.clip);
		else if (encoder && (await encoder.add(step.pixels, frame++)) > LARGEST_FILE) {
			throw new Error(`The file would be over ${LARGEST_FILE / 2 ** 20} MiB. Lower the size or the frame rate.`);
		}
		return undefined;
	}

	self.addEventListener("message", ({ data: { id, step } }: MessageEvent<EncoderCall>) => {
		take(step).then(
			(result) => self.postMessage({ id, result } satisfies Reply),
			(error) => self.postMessage({ id, error: errorMessage(error) } satisfies Reply),
		);
	});
}
