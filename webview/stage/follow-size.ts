import type { Signal } from "@preact/signals";
import type { Size } from "./viewport";

/** Keeps `size` at an element's inner size, until `listening` is aborted. */
export function followSize(element: Element, size: Signal<Size>, listening: AbortSignal): void {
	const observer = new ResizeObserver(() => {
		size.value = { width: element.clientWidth, height: element.clientHeight };
	});
	observer.observe(element);
	listening.addEventListener("abort", () => observer.disconnect());
}
