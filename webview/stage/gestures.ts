import { clamped } from "../../core/base/numbers";
import type { Camera } from "../state/camera";
import type { Point } from "../state/viewport";

/** What a press on the stage turns into. Points are on screen. */
export interface Gesture {
	/** Called once the pointer has left the place where it was pressed. */
	drag?(to: Point): void;
	drop?(at: Point): void;
	/** In place of `drop`, when the pointer never left. */
	click?(at: Point): void;
	cancel?(): void;
}

/** Takes a press by returning a gesture, or leaves it to the next tool. */
export type StageTool = (at: Point, event: PointerEvent) => Gesture | undefined;

const DRAG_THRESHOLD = 3;
const PIXELS_A_WHEEL_LINE = 20;

/** Hands each press to the first tool that takes it, until `signal` aborts. */
export function listenForPresses(stage: HTMLElement, tools: readonly StageTool[], signal: AbortSignal): void {
	stage.addEventListener(
		"pointerdown",
		(event) => {
			if (event.button > 1 || !event.isPrimary) return;
			for (const tool of tools) {
				const gesture = tool(pointIn(stage, event), event);
				if (!gesture) continue;
				track(stage, event, gesture);
				return;
			}
		},
		{ signal },
	);
}

/** Takes a turn of the wheel, and returns the factor to zoom by. */
export function wheelZoom(event: WheelEvent): number {
	event.preventDefault();
	const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
	// A pinch arrives as a wheel with Ctrl held, in much smaller steps.
	return Math.exp(clamped(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3));
}

export function panTool(camera: Camera, start: Point): Gesture {
	let last = start;
	return {
		drag(to: Point): void {
			camera.panBy(to.x - last.x, to.y - last.y);
			last = to;
		},
	};
}

export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Point {
	const { left, top } = element.getBoundingClientRect();
	return { x: clientX - left, y: clientY - top };
}

function track(stage: HTMLElement, press: PointerEvent, gesture: Gesture): void {
	const tracking = new AbortController();
	const options = { signal: tracking.signal, capture: true };
	let dragging = false;

	function move(event: PointerEvent): void {
		dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_THRESHOLD;
		if (dragging) gesture.drag?.(pointIn(stage, event));
	}
	function release(event: PointerEvent): void {
		tracking.abort();
		if (dragging) gesture.drop?.(pointIn(stage, event));
		else gesture.click?.(pointIn(stage, event));
	}
	function cancel(event: Event): void {
		if (event instanceof KeyboardEvent && event.key !== "Escape") return;
		event.stopPropagation();
		tracking.abort();
		gesture.cancel?.();
	}

	stage.setPointerCapture(press.pointerId);
	stage.addEventListener("pointermove", move, options);
	stage.addEventListener("pointerup", release, options);
	stage.addEventListener("pointercancel", cancel, options);
	window.addEventListener("keydown", cancel, options);
}
