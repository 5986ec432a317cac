import { type Bounds, boundsOf, isVisibleSurface } from "../../../runtime/drawing/bounds";
import type { Frame } from "../../../runtime/frame";
import type { Viewport } from "../../state/viewport";
import type { Format } from "./export-settings";

/** Pixels around the rig, so that its antialiased edge is not cut. */
const MARGIN = 2;

/** What the stage shows, at another size. */
export function scaledViewport(stage: Viewport, size: number): Viewport {
	const scale = size / Math.max(stage.width, stage.height, 1);
	return { ...stage, zoom: stage.zoom * scale, ...sides(stage.width * scale, stage.height * scale, size) };
}

/** Just the crop, to the nearest pixel. Only a video has its shorter side made even. */
export function cropViewport({ left, right, bottom, top }: Bounds, size: number, format: Format): Viewport {
	const zoom = size / Math.max(right - left, top - bottom);
	const [width, height] = [Math.round((right - left) * zoom) || 1, Math.round((top - bottom) * zoom) || 1];
	const pixels = format === "webm" ? sides(width, height, size) : { width, height };
	return { x: (left + right) / 2, y: (bottom + top) / 2, zoom, ...pixels };
}

export function viewportAround({ left, right, bottom, top }: Bounds, size: number): Viewport {
	const zoom = (size - 2 * MARGIN) / (Math.max(right - left, top - bottom) || 1);
	const [width, height] = [(right - left) * zoom + 2 * MARGIN, (top - bottom) * zoom + 2 * MARGIN];
	return { x: (left + right) / 2, y: (bottom + top) / 2, zoom, ...sides(width, height, size) };
}

/** `bounds`, widened to hold what a frame shows. */
export function widened(bounds: Bounds | undefined, frame: Frame): Bounds | undefined {
	const slots = frame.slots.filter((slot) => isVisibleSurface(slot) && slot.mesh?.triangles.length);
	if (slots.length === 0) return bounds;
	const next = boundsOf([{ ...frame, slots }]);
	const { left, right, bottom, top } = bounds ?? next;
	return {
		left: Math.min(left, next.left),
		right: Math.max(right, next.right),
		bottom: Math.min(bottom, next.bottom),
		top: Math.max(top, next.top),
	};
}

/** The shorter side is even, as video players want. */
function sides(width: number, height: number, size: number): Pick<Viewport, "width" | "height"> {
	const whole = (side: number): number => Math.min(size, Math.max(2, 2 * Math.ceil(side / 2 - 1e-6)));
	return { width: whole(width), height: whole(height) };
}
