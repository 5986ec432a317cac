import type { Pixels } from "../../../core/protocol/pixels";
import { unpremultiply } from "../../../runtime/drawing/pixels";
import type { Frame, Rgba } from "../../../runtime/frame";
import { FrameRenderer } from "../../stage/frame-renderer";
import type { PageImage } from "../../state/pages";
import type { Viewport } from "../../state/viewport";

/** Draws frames out of sight, with the stage's renderer, and reads them back. */
export class ExportCanvas {
	private readonly renderer: FrameRenderer;
	private readonly gl: WebGLRenderingContext | WebGL2RenderingContext;

	constructor(
		private readonly viewport: Viewport,
		private readonly backdrop: Rgba,
		pages: readonly (PageImage | null)[],
	) {
		const { width, height } = viewport;
		const canvas = Object.assign(document.createElement("canvas"), { width, height });
		this.renderer = new FrameRenderer(canvas);
		this.renderer.setPages(pages);
		const gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
		if (gl?.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
			throw new Error(`The graphics driver cannot draw ${width} × ${height} pixels.`);
		}
		this.gl = gl;
	}

	/** With straight alpha. */
	draw(frame: Frame): Pixels {
		const { gl, renderer, viewport } = this;
		const { width, height } = viewport;
		renderer.clear(this.backdrop);
		renderer.draw(frame, viewport);
		const upsideDown = new Uint8Array(width * height * 4);
		gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown);
		if (gl.isContextLost()) throw new Error("The graphics context was lost.");
		const data = new Uint8Array(upsideDown.length);
		const row = width * 4;
		for (let y = 0; y < height; y++) data.set(upsideDown.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
		// 4.0's multiply and screen eat into the alpha of what they cover.
		if (this.backdrop[3] === 1) for (let at = 3; at < data.length; at += 4) data[at] = 255;
		return unpremultiply({ width, height, data });
	}

	dispose(): void {
		this.renderer.dispose();
		// A page may have only a few contexts, and the stage's is the oldest.
		this.gl.getExtension("WEBGL_lose_context")?.loseContext();
	}
}
