import { parentPort, workerData } from "node:worker_threads";
import { errorMessage } from "../../core/base/error-message";
import { decodeImage } from "../files/decode-image";

// Decodes one image and ends, which gives the decoder's memory back. The answer is its pixels, or why it has none.
void decodeImage(workerData)
	.catch(errorMessage)
	.then((answer) => parentPort?.postMessage(answer));
