import { packedSize } from "../protocol/region-layout";
import type { AtlasRegion } from "./atlas";

/** The corner of a region that is farthest from its page's origin, as it lies there after rotation. */
export function farCorner(region: AtlasRegion): { x: number; y: number } {
	const { width, height } = packedSize(region);
	return { x: region.x + width, y: region.y + height };
}

export function liesWithin(region: AtlasRegion, size: { readonly width: number; readonly height: number }): boolean {
	const { x, y } = farCorner(region);
	return x <= size.width && y <= size.height;
}
