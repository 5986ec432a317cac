import type { Pixels } from "../../../core/protocol/pixels";

/** An image's own bytes. A 2D canvas would multiply them by alpha, and lose the colour of faint pixels. */
export function readPixels(image: ImageBitmap): Pixels {
	const gl = document.createElement("canvas").getContext("webgl2");
	if (!gl) throw new Error("WebGL is not available.");
	try {
		const { width, height } = image;
		const texture = gl.createTexture();
		gl.bindTexture(gl.TEXTURE_2D, texture);
		gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
		gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
		gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
		const data = new Uint8Array(width * height * 4);
		gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
		if (gl.getError() !== gl.NO_ERROR) throw new Error(`A page of ${width} × ${height} pixels is too large to read.`);
		return { width, height, data };
	} finally {
		// A page may have only a few contexts, and the stage's is the oldest.
		gl.getExtension("WEBGL_lose_context")?.loseContext();
	}
}
