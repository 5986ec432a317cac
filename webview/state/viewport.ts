import { clamped } from "../../core/base/numbers";
import type { Bounds } from "../../runtime/drawing/bounds";

export interface Point {
	readonly x: number;
	readonly y: number;
}

export interface Size {
	readonly width: number;
	readonly height: number;
}

/** The world point in the middle of the stage, and the CSS pixels that one unit takes. */
export interface CameraPlace extends Point {
	readonly zoom: number;
}

/** A camera on a stage of some size. Screen points are CSS pixels from the stage's top left corner. */
export interface Viewport extends CameraPlace, Size {}

const MIN_ZOOM = 0.002;
const MAX_ZOOM = 200;
const FIT_SHARE = 0.9;

/** The caption and the zoom controls lie over the bottom of the stage. */
const FOOTER_PIXELS = 32;
const MOST_HEADER_SHARE = 0.4;

export function toScreen(viewport: Viewport, { x, y }: Point): Point {
	return {
		x: viewport.width / 2 + (x - viewport.x) * viewport.zoom,
		y: viewport.height / 2 - (y - viewport.y) * viewport.zoom,
	};
}

export function toWorld(viewport: Viewport, { x, y }: Point): Point {
	return {
		x: viewport.x + (x - viewport.width / 2) / viewport.zoom,
		y: viewport.y - (y - viewport.height / 2) / viewport.zoom,
	};
}

/** World x, y pairs as screen points. */
export function screenPoints(viewport: Viewport, pairs: ArrayLike<number>): Point[] {
	return Array.from({ length: pairs.length >> 1 }, (_, index) =>
		toScreen(viewport, { x: pairs[index * 2] ?? NaN, y: pairs[index * 2 + 1] ?? NaN }),
	);
}

/** `covered` is how many pixels at the top of the stage are hidden. */
export function fitted({ left, right, bottom, top }: Bounds, { width, height }: Size, covered = 0): CameraPlace {
	const header = Math.min(covered, height * MOST_HEADER_SHARE);
	const scale = FIT_SHARE * Math.min(width / (right - left), (height - header - FOOTER_PIXELS) / (top - bottom));
	const zoom = Number.isFinite(scale) ? clamped(scale, MIN_ZOOM, MAX_ZOOM) : 1;
	return { x: (left + right) / 2, y: (bottom + top + (header - FOOTER_PIXELS) / zoom) / 2, zoom };
}

/** The world point under `anchor` stays there. */
export function zoomed(viewport: Viewport, factor: number, anchor: Point): CameraPlace {
	const zoom = clamped(viewport.zoom * factor, MIN_ZOOM, MAX_ZOOM);
	const fixed = toWorld(viewport, anchor);
	const shrink = viewport.zoom / zoom;
	return { x: fixed.x + (viewport.x - fixed.x) * shrink, y: fixed.y + (viewport.y - fixed.y) * shrink, zoom };
}
