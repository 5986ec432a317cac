import { boundsOf } from "../../runtime/drawing/bounds";
import { loadPoser } from "../../runtime/load-poser";
import { drawFrame } from "../../runtime/raster/draw-frame";
import { Raster } from "../../runtime/raster/raster";
import { pageTexture } from "../../runtime/raster/texture";
import { readPixels } from "../../webview/features/atlas/read-pixels";
import { FrameRenderer } from "../../webview/stage/frame-renderer";
import { fitted } from "../../webview/state/viewport";
import { sceneOf } from "../runtime/scene-of";

const canvas = document.createElement("canvas");
const stage = new FrameRenderer(canvas);

/** Draws a pose with the rasteriser and with the stage's WebGL, and counts pixels. With no `images` it makes some. */
export async function compare({ json, atlas, images, premultiplied, request, backdrop, size }) {
	const scene = sceneOf(JSON.parse(json));
	const poser = await loadPoser(scene.version);
	poser.load(scene, atlas);
	const { frame } = poser.pose({ skins: [], ...request });
	const view = fitted(boundsOf([frame]), { width: size, height: size });
	const pages = await Promise.all(
		poser.pages().map(async (sampling, index) => {
			const source = images ? await (await fetch(images[index])).blob() : pattern(index, premultiplied);
			const image = await createImageBitmap(source, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
			return { image, premultiplied, sampling };
		}),
	);

	const raster = new Raster(size, size, view, backdrop);
	const textures = pages.map((page) =>
		pageTexture(readPixels(page.image), premultiplied, page.sampling, frame.version),
	);
	drawFrame(raster, frame, new Map(textures.entries()));

	Object.assign(canvas, { width: size, height: size });
	stage.setPages(pages);
	stage.clear(backdrop);
	stage.draw(frame, view);
	const gl = canvas.getContext("webgl2");
	const upsideDown = new Uint8Array(size * size * 4);
	gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown);

	const ours = raster.pixels().data;
	const counts = { drawn: 0, different: 0 };
	for (let pixel = 0; pixel < size * size; pixel++) {
		const mirrored = (size - 1 - Math.floor(pixel / size)) * size + (pixel % size);
		const differs = (other) => [0, 1, 2, 3].some((at) => Math.abs(ours[pixel * 4 + at] - other(at)) > 3);
		if (differs((at) => ours[at])) counts.drawn++;
		if (differs((at) => upsideDown[mirrored * 4 + at])) counts.different++;
	}
	return counts;
}

/** Waves of colour and alpha, so that a wrong uv, page or alpha mode shows. */
function pattern(page, premultiplied) {
	const image = new ImageData(64, 64);
	for (let pixel = 0; pixel < 64 * 64; pixel++) {
		const [x, y] = [pixel % 64, pixel >> 6];
		const alpha = 170 + 85 * Math.sin(x / 3) * Math.cos(y / 4);
		const scale = premultiplied ? alpha / 255 : 1;
		image.data.set([x * 4 * scale, y * 4 * scale, (page ? 40 : 220) * scale, alpha], pixel * 4);
	}
	return image;
}
