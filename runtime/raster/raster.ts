import { clamped } from "../../core/base/numbers";
import type { Pixels } from "../../core/protocol/pixels";
import { type BlendFactors, blendFactors, FACTORS, tintedVertices } from "../drawing/blending";
import { type DrawnMesh, type Frame, type Rgba, VERTEX, VERTEX_SIZE } from "../frame";
import { coverTriangle, type Point, SAMPLES_A_PIXEL } from "./cover-triangle";
import type { Texture } from "./texture";

/** The world point at the centre of the picture, and the pixels that one unit takes. */
export interface RasterView extends Point {
	readonly zoom: number;
}

interface Corner extends Point {
	readonly u: number;
	readonly v: number;
}

/** Draws meshes with no GPU, by the same shader, blending and antialiasing as the preview's WebGL. */
export class Raster {
	/** Premultiplied RGBA for each sample of each pixel. */
	readonly #samples: Uint8ClampedArray;
	/** The same memory, with one number for each sample. */
	readonly #packed: Uint32Array;

	constructor(
		readonly width: number,
		readonly height: number,
		readonly view: RasterView,
		[red, green, blue, alpha]: Rgba = [0, 0, 0, 0],
	) {
		const backdrop = Uint8ClampedArray.from([red, green, blue, 1], (value) => value * alpha * 255);
		this.#packed = new Uint32Array(width * height * SAMPLES_A_PIXEL).fill(new Uint32Array(backdrop.buffer)[0] ?? 0);
		this.#samples = new Uint8ClampedArray(this.#packed.buffer);
	}

	draw(mesh: DrawnMesh, texture: Texture, version: Frame["version"]): void {
		const vertices = tintedVertices(mesh.vertices, texture.premultiplied, 1);
		const factors = blendFactors(version, mesh.blend, texture.premultiplied);
		const { x, y, zoom } = this.view;
		const corner = (index: number): Corner => {
			const at = (mesh.triangles[index] ?? 0) * VERTEX_SIZE;
			return {
				x: snapped(this.width / 2 + ((vertices[at + VERTEX.x] ?? Number.NaN) - x) * zoom),
				y: snapped(this.height / 2 - ((vertices[at + VERTEX.y] ?? Number.NaN) - y) * zoom),
				u: vertices[at + VERTEX.u] ?? 0,
				v: vertices[at + VERTEX.v] ?? 0,
			};
		};
		// A slot has one colour, which each of its vertices repeats.
		const tint = tinter(vertices.subarray(VERTEX.light), vertices.subarray(VERTEX.dark));
		for (let index = 0; index + 2 < mesh.triangles.length; index += 3) {
			this.#fill([corner(index), corner(index + 1), corner(index + 2)], texture, tint, factors);
		}
	}

	/** With premultiplied colours. */
	pixels(): Pixels {
		const data = new Uint8Array(this.width * this.height * 4);
		for (let at = 0; at < data.length; at++) {
			const first = (at & ~3) * SAMPLES_A_PIXEL + (at & 3);
			let sum = 0;
			for (let sample = 0; sample < SAMPLES_A_PIXEL; sample++) sum += this.#samples[first + sample * 4] ?? 0;
			data[at] = sum / SAMPLES_A_PIXEL + 0.5;
		}
		return { width: this.width, height: this.height, data };
	}

	#fill(corners: readonly [Corner, Corner, Corner], texture: Texture, tint: Tint, factors: BlendFactors): void {
		const [a, b, c] = corners;
		const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
		if (area === 0 || !Number.isFinite(area)) return;
		const slope = (axis: "u" | "v"): Point => ({
			x: ((b[axis] - a[axis]) * (c.y - a.y) - (c[axis] - a[axis]) * (b.y - a.y)) / area,
			y: ((c[axis] - a[axis]) * (b.x - a.x) - (b[axis] - a[axis]) * (c.x - a.x)) / area,
		});
		const [u, v] = [slope("u"), slope("v")];
		const { width, height } = texture.image;
		const sample = texture.sampler(
			Math.max(Math.hypot(u.x * width, v.x * height), Math.hypot(u.y * width, v.y * height)),
		);
		const color = new Float64Array(4);
		coverTriangle(corners, this, (x, y, coverage) => {
			const right = x + 0.5 - a.x;
			const down = y + 0.5 - a.y;
			sample(a.u + u.x * right + u.y * down, a.v + v.x * right + v.y * down, color);
			tint(color);
			if (color[3] === 0 && color[0] === 0 && color[1] === 0 && color[2] === 0) return;
			this.#blendPixel(y * this.width + x, coverage, color, factors);
		});
	}

	/** Away from edges, a pixel's samples are all alike, and one blend serves them all. */
	#blendPixel(pixel: number, coverage: number, color: Float64Array, factors: BlendFactors): void {
		const packed = this.#packed;
		let behind: number | undefined;
		let blended = 0;
		for (let index = 0, at = pixel * SAMPLES_A_PIXEL; index < SAMPLES_A_PIXEL; index++, at++) {
			if (!(coverage & (1 << index))) continue;
			if (packed[at] === behind) packed[at] = blended;
			else {
				behind = packed[at];
				blend(color, this.#samples, at * 4, factors);
				blended = packed[at] ?? 0;
			}
		}
	}
}

/** WebGL puts vertices on a grid of sixteenths of a pixel, or on a finer one with some GPUs. */
function snapped(pixels: number): number {
	return Math.round(pixels * 16) / 16;
}

type Tint = (texel: Float64Array) => void;

/** Two-colour tint: white in the image takes the light colour, and black the dark one. */
function tinter(light: Float32Array, dark: Float32Array): Tint {
	const isPremultiplied = dark[3] === 1;
	return (texel) => {
		const white = isPremultiplied ? (texel[3] ?? 0) : 1;
		for (let channel = 0; channel < 3; channel++) {
			const value = texel[channel] ?? 0;
			const tinted = value * (light[channel] ?? 0) + (white - value) * (dark[channel] ?? 0);
			texel[channel] = clamped(tinted, 0, 1);
		}
		texel[3] = (texel[3] ?? 0) * (light[3] ?? 0);
	};
}

function blend(color: Float64Array, samples: Uint8ClampedArray, at: number, factors: BlendFactors): void {
	const alpha = color[3] ?? 0;
	for (let channel = 0; channel < 4; channel++) {
		const source = color[channel] ?? 0;
		const behind = (samples[at + channel] ?? 0) / 255;
		const sourceShare = share(factors[channel < 3 ? 0 : 2], source, alpha, behind);
		const behindShare = share(factors[channel < 3 ? 1 : 3], source, alpha, behind);
		samples[at + channel] = (source * sourceShare + behind * behindShare) * 255;
	}
}

function share(factor: number, source: number, alpha: number, behind: number): number {
	if (factor === FACTORS.ONE_MINUS_SRC_ALPHA) return 1 - alpha;
	if (factor === FACTORS.SRC_ALPHA) return alpha;
	if (factor === FACTORS.ONE_MINUS_SRC_COLOR) return 1 - source;
	return factor === FACTORS.DST_COLOR ? behind : 1;
}
