import { parentPort } from "node:worker_threads";
import { errorMessage } from "../../core/base/error-message";
import { decodeImage } from "../files/decode-image";

// Answers the bytes of an image with its pixels, or with why it has none.
parentPort?.on("message", async (bytes: Uint8Array) => {
	parentPort?.postMessage(await decodeImage(bytes).catch(errorMessage));
});
