import { GLTexture, ManagedWebGLRenderingContext, PolygonBatcher, Shader } from "@esotericsoftware/spine-webgl";
import { blendFactors, premultipliesPages, tintedVertices } from "../../runtime/drawing/blending";
import { type DrawnMesh, type Frame, type Rgba, VERTEX_SIZE } from "../../runtime/frame";
import type { PageImage } from "../state/pages";

/** The world point at the centre of the canvas. World y points up. */
export interface WorldView {
	readonly x: number;
	readonly y: number;
	/** Pixels of the canvas to one world unit. */
	readonly zoom: number;
}

/** Draws Frames as the official renderer of their version would. The canvas holds premultiplied colours. */
export class FrameRenderer {
	readonly #context: ManagedWebGLRenderingContext;
	readonly #shader: Shader;
	readonly #batcher: PolygonBatcher;
	readonly #textures = new Map<PageImage, { readonly texture: GLTexture; readonly premultiplied: boolean }>();
	#pages: readonly (PageImage | null)[] = [];

	/** Throws when there is no WebGL. After the canvas's `webglcontextrestored` event, just draw again. */
	constructor(canvas: HTMLCanvasElement) {
		this.#context = new ManagedWebGLRenderingContext(canvas, { alpha: true, preserveDrawingBuffer: true });
		if (!this.#context.gl) throw new Error("WebGL is not available.");
		this.#shader = Shader.newTwoColoredTextured(this.#context);
		this.#batcher = new PolygonBatcher(this.#context, true, BATCH_VERTICES);
		// Sampling and mipmaps do not survive GLTexture's own restoring, so the pages are uploaded afresh.
		this.#context.addRestorable({ restore: () => this.#textures.clear() });
	}

	/** In the atlas's order. Slots on a null page are not drawn. The textures of the pages before are freed. */
	setPages(pages: readonly (PageImage | null)[]): void {
		for (const { texture } of this.#textures.values()) texture.dispose();
		this.#textures.clear();
		this.#pages = pages;
	}

	/** Starts a picture at the canvas's present size. Blend modes need the backdrop here, not behind the canvas. */
	clear([r, g, b, a]: Rgba = [0, 0, 0, 0]): void {
		const { gl } = this.#context;
		gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
		gl.clearColor(r * a, g * a, b * a, a);
		gl.clear(gl.COLOR_BUFFER_BIT);
	}

	/** Draws over what is there. An `opacity` under 1 makes a ghost, in which every slot blends normally. */
	draw(frame: Frame, view: WorldView, opacity = 1): void {
		const { gl } = this.#context;
		if (gl.isContextLost()) return;
		// Uploads come first, so that one that fails leaves no batch open.
		const draws = frame.slots.flatMap(({ mesh }) => {
			const page = mesh && this.#pages[mesh.page];
			return page ? [{ mesh, ...this.#upload(page, page.premultiplied || premultipliesPages(frame.version)) }] : [];
		});
		this.#shader.bind();
		this.#shader.setUniform4x4f(Shader.MVP_MATRIX, projection(view, gl.canvas));
		this.#shader.setUniformi(Shader.SAMPLER, 0);
		this.#batcher.begin(this.#shader);
		let factors: readonly number[] = [];
		for (const { mesh, texture, premultiplied } of draws) {
			const wanted = blendFactors(frame.version, opacity < 1 ? "normal" : mesh.blend, premultiplied);
			if (wanted.some((factor, index) => factor !== factors[index])) {
				this.#batcher.flush();
				gl.blendFuncSeparate(...wanted);
				factors = wanted;
			}
			const vertices = tintedVertices(mesh.vertices, premultiplied, opacity);
			for (const part of splitMesh({ vertices, triangles: mesh.triangles }, BATCH_VERTICES)) {
				// The batcher only indexes its triangles, though it is declared to take an Array.
				this.#batcher.draw(texture, part.vertices, part.triangles as unknown as number[]);
			}
		}
		this.#batcher.end();
		this.#shader.unbind();
	}

	dispose(): void {
		this.setPages([]);
		this.#batcher.dispose();
		this.#shader.dispose();
		this.#context.dispose();
	}

	#upload(page: PageImage, premultiplied: boolean): { texture: GLTexture; premultiplied: boolean } {
		const known = this.#textures.get(page);
		if (known?.premultiplied === premultiplied) return known;
		known?.texture.dispose();
		const image = premultiplied === page.premultiplied ? page.image : premultiply(page.image);
		const texture = new GLTexture(this.#context, image, true);
		this.#context.removeRestorable(texture);
		if (image !== page.image) image.close();
		if (page.sampling) {
			texture.setFilters(page.sampling.minFilter, page.sampling.magFilter);
			texture.setWraps(page.sampling.uWrap, page.sampling.vWrap);
		}
		this.#textures.set(page, { texture, premultiplied });
		return { texture, premultiplied };
	}
}

/** The most that a PolygonBatcher holds. */
const BATCH_VERTICES = 10920;

function projection({ x, y, zoom }: WorldView, canvas: { width: number; height: number }): Float32Array {
	const [scaleX, scaleY] = [(2 * zoom) / canvas.width, (2 * zoom) / canvas.height];
	return Float32Array.of(scaleX, 0, 0, 0, 0, scaleY, 0, 0, 0, 0, 1, 0, -x * scaleX, -y * scaleY, 0, 1);
}

/** WebGL uploads an ImageBitmap as it is, whatever it is asked; one that has been through a canvas is premultiplied. */
function premultiply(image: ImageBitmap): ImageBitmap {
	const canvas = new OffscreenCanvas(image.width, image.height);
	canvas.getContext("2d")?.drawImage(image, 0, 0);
	return canvas.transferToImageBitmap();
}

type Triangles = Pick<DrawnMesh, "vertices" | "triangles">;

/** Cuts a mesh into parts that each fit a batch of `capacity` vertices and as many triangles. */
function* splitMesh(mesh: Triangles, capacity: number): Generator<Triangles> {
	if (mesh.vertices.length <= capacity * VERTEX_SIZE && mesh.triangles.length <= capacity * 3) {
		yield mesh;
		return;
	}
	// Each corner gets a vertex of its own, so that a cut can fall between any two triangles.
	const cornersInPart = capacity - (capacity % 3);
	for (let first = 0; first < mesh.triangles.length; first += cornersInPart) {
		const corners = mesh.triangles.subarray(first, first + cornersInPart);
		const vertices = new Float32Array(corners.length * VERTEX_SIZE);
		corners.forEach((vertex, corner) => {
			vertices.set(mesh.vertices.subarray(vertex * VERTEX_SIZE, (vertex + 1) * VERTEX_SIZE), corner * VERTEX_SIZE);
		});
		yield { vertices, triangles: corners.map((_, corner) => corner) };
	}
}
