import type { Pixels } from "../../core/protocol/pixels";
import type { Host } from "../lsp/host";

/** A web worker: it has no disk, and the browser's own image codecs. */
export const workerHost: Host = {
	nextTurn: () =>
		new Promise((resolve) => {
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = () => resolve(port1.close());
			port2.postMessage(null);
		}),

	async decodeImage(bytes: Uint8Array): Promise<Pixels> {
		const bitmap = await createImageBitmap(new Blob([bytes.slice()]), { colorSpaceConversion: "none" });
		const { width, height } = bitmap;
		const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
		if (!context) throw new Error("This browser has no canvas in workers.");
		context.drawImage(bitmap, 0, 0);
		bitmap.close();
		return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
	},
};
