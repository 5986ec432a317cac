import type { Pixels } from "../../../core/protocol/pixels";
import { fetchScript, JOB_PATIENCE, RemoteWorker } from "../../worker/remote-worker";

/** A full sprite sheet takes seconds, which would freeze the panel. */
let encoder: RemoteWorker<{ encode(pixels: Pixels): Uint8Array }> | undefined;

/** A PNG of exactly these bytes, which a canvas's own encoder does not give for faint pixels. */
export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
	if (!encoder?.alive) encoder = new RemoteWorker(await fetchScript("png-worker.js", "The PNG encoder"), JOB_PATIENCE);
	return encoder.call("encode", pixels);
}
