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
		const context = contextOfSize(width, height);
		context.drawImage(bitmap, 0, 0);
		bitmap.close();
		return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
	},

	async encodePng({ width, height, data }: Pixels): Promise<Uint8Array> {
		const context = contextOfSize(width, height);
		context.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
		return new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
	},
};

function contextOfSize(width: number, height: number): OffscreenCanvasRenderingContext2D {
	const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
	if (!context) throw new Error("This browser has no canvas in workers.");
	return context;
}
