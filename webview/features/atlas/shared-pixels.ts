import { packedSize, type RegionLayout } from "../../../core/protocol/region-layout";
import type { RegionDescription } from "../../../runtime/description";
import { polygons } from "../../stage/overlays/shapes";

/**
 * The other regions that have some of a region's rectangle. A packer gives equal images one place, which makes them
 * `twins`. With polygon packing, meshes interlock, and the rectangles of `neighbours` overlap while their art does not.
 */
export function sharersOf(
	region: RegionDescription,
	all: readonly RegionDescription[],
): Record<"twins" | "neighbours", RegionDescription[]> {
	const own = edgesOf(region);
	const sharers = all.filter((other) => {
		const { left, right, top, bottom } = edgesOf(other);
		const overlaps = left < own.right && own.left < right && top < own.bottom && own.top < bottom;
		return other !== region && other.page === region.page && overlaps;
	});
	const isTwin = (other: RegionLayout): boolean => JSON.stringify(edgesOf(other)) === JSON.stringify(own);
	return { twins: sharers.filter(isTwin), neighbours: sharers.filter((other) => !isTwin(other)) };
}

/** A patch's `kept`: the pixels that the triangles of the region's own meshes do not touch. */
export function undrawnPixels(region: RegionLayout, triangleUvs: readonly number[]): Uint8Array {
	const { width, height, originalWidth, originalHeight, offsetX, offsetY } = region;
	const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
	if (!context) throw new Error("The region is too large to draw.");
	const corner = (index: number): { x: number; y: number } => ({
		x: (triangleUvs[2 * index] ?? 0) * originalWidth - offsetX,
		y: (triangleUvs[2 * index + 1] ?? 0) * originalHeight - (originalHeight - height - offsetY),
	});
	context.lineJoin = "round";
	// One at a time, since triangles that are wound both ways would cancel out. The stroke is what filtering reaches.
	for (let first = 0; 2 * first < triangleUvs.length; first += 3) {
		const triangle = polygons([[corner(first), corner(first + 1), corner(first + 2)]]);
		context.fill(triangle);
		context.stroke(triangle);
	}
	const drawn = context.getImageData(0, 0, width, height).data;
	return new Uint8Array(width * height).map((_, pixel) => (drawn[pixel * 4 + 3] ? 0 : 1));
}

function edgesOf(region: RegionLayout): Record<"left" | "right" | "top" | "bottom", number> {
	const { width, height } = packedSize(region);
	return { left: region.x, right: region.x + width, top: region.y, bottom: region.y + height };
}
