import type { Pixels } from "../../core/protocol/pixels";
import { premultipliesPages } from "../drawing/blending";
import { premultiply } from "../drawing/pixels";
import type { Frame, PageSampling } from "../frame";

/** Writes red, green, blue and alpha, each from 0 to 1, into `texel`. */
export type Sampler = (u: number, v: number, texel: Float64Array) => void;

/** An atlas page, sampled as WebGL samples it. */
export class Texture {
	readonly #sampling: PageSampling;
	readonly #levels: Pixels[];

	constructor(
		readonly image: Pixels,
		readonly premultiplied: boolean,
		sampling: PageSampling = { minFilter: LINEAR, magFilter: LINEAR, uWrap: 0, vWrap: 0 },
	) {
		this.#sampling = sampling;
		this.#levels = [image];
	}

	/** For a triangle on which one pixel of the picture spans `shrink` pixels of the image. */
	sampler(shrink: number): Sampler {
		const filter = shrink > 1 ? this.#sampling.minFilter : this.#sampling.magFilter;
		const smooth = !NEAREST_FILTERS.includes(filter);
		const depth = shrink > 1 && filter >= FIRST_MIPMAP_FILTER ? Math.min(Math.log2(shrink), DEEPEST_LEVEL) : 0;
		if (filter < FIRST_FILTER_BETWEEN_LEVELS) return this.#levelSampler(Math.round(depth), smooth);

		const fine = this.#levelSampler(Math.floor(depth), smooth);
		const coarse = this.#levelSampler(Math.ceil(depth), smooth);
		const other = new Float64Array(4);
		return (u, v, texel) => {
			fine(u, v, texel);
			coarse(u, v, other);
			for (let channel = 0; channel < 4; channel++) {
				texel[channel] = (texel[channel] ?? 0) * (1 - (depth % 1)) + (other[channel] ?? 0) * (depth % 1);
			}
		};
	}

	#levelSampler(level: number, smooth: boolean): Sampler {
		const { width, height, data } = this.#level(level);
		const { uWrap, vWrap } = this.#sampling;
		return (u, v, texel) => {
			const x = smooth ? u * width - 0.5 : Math.floor(u * width);
			const y = smooth ? v * height - 0.5 : Math.floor(v * height);
			const column = Math.floor(x);
			const row = Math.floor(y);
			const left = wrapped(column, width, uWrap) * 4;
			const right = wrapped(column + 1, width, uWrap) * 4;
			const top = wrapped(row, height, vWrap) * width * 4;
			const bottom = wrapped(row + 1, height, vWrap) * width * 4;
			for (let channel = 0; channel < 4; channel++) {
				const upper = mix(data[top + left + channel] ?? 0, data[top + right + channel] ?? 0, x - column);
				const lower = mix(data[bottom + left + channel] ?? 0, data[bottom + right + channel] ?? 0, x - column);
				texel[channel] = mix(upper, lower, y - row) / 255;
			}
		};
	}

	#level(level: number): Pixels {
		this.#levels[level] ??= halved(this.#level(level - 1));
		return this.#levels[level];
	}
}

// WebGL's constants.
const LINEAR = 9729;
const NEAREST_FILTERS = [9728, 9984, 9986];
const FIRST_MIPMAP_FILTER = 9984;
const FIRST_FILTER_BETWEEN_LEVELS = 9986;
const REPEAT = 10497;

const DEEPEST_LEVEL = 14;

function mix(from: number, to: number, share: number): number {
	return from + (to - from) * share;
}

function wrapped(index: number, size: number, wrap: number): number {
	if (index >= 0 && index < size) return index;
	if (wrap === REPEAT) return ((index % size) + size) % size;
	return index < 0 ? 0 : size - 1;
}

function halved(image: Pixels): Pixels {
	const [width, height] = [Math.max(1, image.width >> 1), Math.max(1, image.height >> 1)];
	const data = new Uint8Array(width * height * 4);
	const sample = new Texture(image, false).sampler(1);
	const texel = new Float64Array(4);
	for (let pixel = 0; pixel < width * height; pixel++) {
		sample(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height, texel);
		for (let channel = 0; channel < 4; channel++) data[pixel * 4 + channel] = (texel[channel] ?? 0) * 255 + 0.5;
	}
	return { width, height, data };
}

/** Takes over `image`. */
export function pageTexture(
	image: Pixels,
	premultiplied: boolean,
	sampling: PageSampling | undefined,
	version: Frame["version"],
): Texture {
	if (premultiplied || !premultipliesPages(version)) return new Texture(image, premultiplied, sampling);
	return new Texture(premultiply(image), true, sampling);
}
