import * as webgl43 from "@esotericsoftware/spine-webgl";
import * as webgl40 from "spine-webgl-4.0";
import * as webgl41 from "spine-webgl-4.1";
import * as webgl42 from "spine-webgl-4.2";
import { loadPoser } from "../../runtime/load-poser";
import { FrameRenderer } from "../../webview/stage/frame-renderer";
import { sceneOf } from "../runtime/scene-of";

const OFFICIAL = { "4.0": webgl40, "4.1": webgl41, "4.2": webgl42, "4.3": webgl43 };
const SIZE = 256;
const [ourCanvas, theirCanvas] = [0, 1].map(() =>
	document.body.appendChild(Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE })),
);
const renderer = new FrameRenderer(ourCanvas);
const theirGl = theirCanvas.getContext("webgl2", { alpha: true, preserveDrawingBuffer: true });

/** Draws a shot with our renderer and with its version's own, and counts pixels. */
export async function compare(shot) {
	const { frame, view } = await prepare(shot);
	renderer.clear(shot.backdrop);
	renderer.draw(frame, view);
	await drawOfficially(frame.version, shot, view);
	const [ours, theirs] = [pixelsOf(ourCanvas), pixelsOf(theirCanvas)];
	const differs = (pixel, other) => [0, 1, 2, 3].some((at) => Math.abs(ours[pixel * 4 + at] - other(at)) > 2);
	const all = [...Array(SIZE * SIZE).keys()];
	return {
		drawn: all.filter((pixel) => differs(pixel, (at) => ours[at])).length,
		different: all.filter((pixel) => differs(pixel, (at) => theirs[pixel * 4 + at])).length,
	};
}

/** The sum of every pixel's alpha. `padding` puts that many vertices and empty triangles before each slot's own. */
export async function coverage(shot, { opacity = 1, padding = 0, loseContext = false, pages = true } = {}) {
	const { frame, view } = await prepare(shot);
	if (!pages) renderer.setPages([null, null]);
	const slots = frame.slots.map((slot) => ({ ...slot, mesh: slot.mesh && padded(slot.mesh, padding) }));
	if (loseContext) {
		renderer.draw(frame, view);
		await loseAndRestore();
	}
	renderer.clear();
	renderer.draw({ ...frame, slots }, view, opacity);
	return pixelsOf(ourCanvas).reduce((sum, value, at) => (at % 4 === 3 ? sum + value : sum), 0);
}

function padded(mesh, extra) {
	const vertices = new Float32Array(extra * 12 + mesh.vertices.length);
	vertices.set(mesh.vertices, extra * 12);
	const triangles = Uint32Array.from([...Array(extra * 3).fill(0), ...[...mesh.triangles].map((at) => at + extra)]);
	return { ...mesh, vertices, triangles };
}

async function loseAndRestore() {
	const extension = ourCanvas.getContext("webgl2").getExtension("WEBGL_lose_context");
	const next = (name) => new Promise((resolve) => ourCanvas.addEventListener(name, () => setTimeout(resolve)));
	await Promise.all([next("webglcontextlost"), extension.loseContext()]);
	await Promise.all([next("webglcontextrestored"), extension.restoreContext()]);
}

async function prepare({ json, atlas, images, premultiplied, animation, time, skin }) {
	const scene = sceneOf(JSON.parse(json));
	const poser = await loadPoser(scene.version);
	poser.load(scene, atlas);
	const { frame } = poser.pose({ animation, time, skins: skin ? [skin] : [] });
	const pages = poser.pages().map(async (sampling, index) => {
		const blob = await (await fetch(images[index])).blob();
		const image = await createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
		return { image, premultiplied, sampling };
	});
	renderer.setPages(await Promise.all(pages));
	const numbers = frame.slots.flatMap((slot) => (slot.mesh ? [...slot.vertices] : []));
	const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
		const values = numbers.filter((_, at) => at % 2 === axis);
		return [Math.min(...values), Math.max(...values)];
	});
	const zoom = (0.9 * SIZE) / Math.max(right - left, top - bottom);
	return { frame, view: { x: (left + right) / 2, y: (bottom + top) / 2, zoom } };
}

async function drawOfficially(version, shot, view) {
	const spine = OFFICIAL[version];
	const isNew = version === "4.3";
	const context = new spine.ManagedWebGLRenderingContext(theirGl);
	const atlas = new spine.TextureAtlas(shot.atlas);
	for (const [index, page] of atlas.pages.entries()) {
		const image = Object.assign(new Image(), { src: shot.images[index] });
		await image.decode();
		page.setTexture(new spine.GLTexture(context, image, isNew && shot.premultiplied));
	}
	const data = new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(shot.json);
	const skeleton = new spine.Skeleton(data);
	if (shot.skin) skeleton.setSkin(data.findSkin(shot.skin));
	const state = new spine.AnimationState(new spine.AnimationStateData(data));
	state.setAnimation(0, shot.animation, false);
	state.update(Math.fround(shot.time));
	state.apply(skeleton);
	skeleton.updateWorldTransform(spine.Physics?.none);

	const scene = new spine.SceneRenderer(theirCanvas, context, true);
	scene.skeletonRenderer.pmaAdditiveBatching = false;
	scene.camera.position.set(view.x, view.y, 0);
	scene.camera.zoom = 1 / view.zoom;
	theirGl.clearColor(...shot.backdrop);
	theirGl.clear(theirGl.COLOR_BUFFER_BIT);
	scene.begin();
	if (isNew) scene.drawSkeleton(skeleton);
	else scene.drawSkeleton(skeleton, shot.premultiplied);
	scene.end();
	scene.dispose();
	atlas.dispose();
}

function pixelsOf(canvas) {
	const gl = canvas.getContext("webgl2");
	const pixels = new Uint8Array(SIZE * SIZE * 4);
	gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
	return pixels;
}
