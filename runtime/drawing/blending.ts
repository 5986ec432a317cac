import { RUNTIME_TRAITS, type RuntimeVersion } from "../../core/protocol/version";
import { type BlendMode, VERTEX, VERTEX_SIZE } from "../frame";

/** The arguments of `blendFuncSeparate`. */
export type BlendFactors = readonly [sourceColor: number, destColor: number, sourceAlpha: number, destAlpha: number];

/** The factors that a version's own PolygonBatcher blends with. */
export function blendFactors(version: RuntimeVersion, blend: BlendMode, premultiplied: boolean): BlendFactors {
	const source = premultiplied ? ONE : SRC_ALPHA;
	const lowersAlpha = RUNTIME_TRAITS.blendsLowerAlpha[version];
	switch (blend) {
		case "normal":
			return [source, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA];
		case "additive":
			return [source, ONE, ONE, ONE];
		case "multiply":
			return [DST_COLOR, ONE_MINUS_SRC_ALPHA, lowersAlpha ? ONE_MINUS_SRC_ALPHA : ONE, ONE_MINUS_SRC_ALPHA];
		case "screen":
			return lowersAlpha
				? [ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, ONE_MINUS_SRC_ALPHA]
				: [ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_COLOR];
	}
}

/** From 4.3 on, the official renderer premultiplies straight pages as it uploads them. */
export function premultipliesPages(version: RuntimeVersion): boolean {
	return RUNTIME_TRAITS.premultipliesPages[version];
}

/** A copy of a Frame's vertices, with the colours that the two-colour shader wants for a texture's alpha mode. */
export function tintedVertices(straight: Float32Array, premultiplied: boolean, opacity: number): Float32Array {
	const vertices = straight.slice();
	for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
		const alpha = (vertices[at + VERTEX.lightAlpha] ?? 0) * opacity;
		vertices[at + VERTEX.lightAlpha] = alpha;
		// The shader reads the dark colour's alpha as "the texture is premultiplied".
		vertices[at + VERTEX.darkAlpha] = premultiplied ? 1 : 0;
		if (!premultiplied) continue;
		for (const channel of COLOR_CHANNELS) vertices[at + channel] = (vertices[at + channel] ?? 0) * alpha;
	}
	return vertices;
}

const COLOR_CHANNELS = [VERTEX.light, VERTEX.dark].flatMap((red) => [red, red + 1, red + 2]);

/** WebGL's constants. */
export const FACTORS = {
	ONE: 1,
	ONE_MINUS_SRC_COLOR: 0x0301,
	SRC_ALPHA: 0x0302,
	ONE_MINUS_SRC_ALPHA: 0x0303,
	DST_COLOR: 0x0306,
} as const;

const { ONE, ONE_MINUS_SRC_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA, DST_COLOR } = FACTORS;
