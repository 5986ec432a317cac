import type { Signal } from "@preact/signals";
import type { Size } from "../state/viewport";

/** Gives a canvas one pixel for each of the screen's, and returns how many of those make a CSS pixel. */
export function fitCanvas(canvas: HTMLCanvasElement, size: Size): number {
	const ratio = window.devicePixelRatio;
	const width = Math.max(1, Math.round(size.width * ratio));
	const height = Math.max(1, Math.round(size.height * ratio));
	// Setting either one reallocates the canvas, even to the same value.
	if (canvas.width !== width) canvas.width = width;
	if (canvas.height !== height) canvas.height = height;
	return ratio;
}

/** Fits and clears a 2D canvas, whose context then draws in CSS pixels. */
export function blankContext(canvas: HTMLCanvasElement | null, size: Size): CanvasRenderingContext2D | undefined {
	const context = canvas?.getContext("2d");
	if (!context) return undefined;
	const ratio = fitCanvas(context.canvas, size);
	context.reset();
	context.scale(ratio, ratio);
	return context;
}

/** Keeps `size` at an element's inner size, until `listening` is aborted. */
export function followSize(element: Element, size: Signal<Size>, listening: AbortSignal): void {
	const observer = new ResizeObserver(() => {
		size.value = { width: element.clientWidth, height: element.clientHeight };
	});
	observer.observe(element);
	listening.addEventListener("abort", () => observer.disconnect());
}
