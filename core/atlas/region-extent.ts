import type { AtlasRegion } from "./atlas";

/** The corner of a region that is farthest from its page's origin, as it lies there after rotation. */
export function farCorner({ x, y, width, height, degrees }: AtlasRegion): { x: number; y: number } {
	const isTurned = degrees === 90 || degrees === 270;
	return { x: x + (isTurned ? height : width), y: y + (isTurned ? width : height) };
}

export function liesWithin(region: AtlasRegion, size: { readonly width: number; readonly height: number }): boolean {
	const { x, y } = farCorner(region);
	return x <= size.width && y <= size.height;
}
