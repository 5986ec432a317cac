import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorMessage } from "../../core/base/error-message";
import type { Rgba } from "../../runtime/frame";
import { viewport } from "../state/camera";
import { setNotice } from "../state/notices";
import { canDrawArt, pageImages } from "../state/page-images";
import { picture } from "../state/picture";
import { drawRig } from "./draw-rig";
import { fitCanvas } from "./fit-canvas";
import { FrameRenderer } from "./frame-renderer";
import { theme } from "./theme";

export function ArtCanvas(): JSX.Element {
	const canvas = useRef<HTMLCanvasElement>(null);
	useLayoutEffect(() => (canvas.current ? keepDrawn(canvas.current) : undefined), []);
	return <canvas ref={canvas} class="art-canvas" />;
}

const backdrop = computed((): Rgba => parseColor(theme.value.backdrop));

function keepDrawn(canvas: HTMLCanvasElement): () => void {
	const renderer = createRenderer(canvas);
	const contextLost = signal(false);
	canvas.addEventListener("webglcontextlost", () => {
		contextLost.value = true;
	});
	canvas.addEventListener("webglcontextrestored", () => {
		contextLost.value = false;
	});

	let uploaded: unknown;
	const stop = effect(() => {
		const [shown, pages] = [picture.value, pageImages.value];
		try {
			if (!renderer) throw new Error("WebGL is not available here, so this shows wireframes and bones.");
			if (contextLost.value) throw new Error("The graphics context was lost. The art returns when it does.");
			if (pages !== uploaded) renderer.setPages(pages);
			uploaded = pages;
			const { x, y, zoom } = viewport.value;
			const view = { x, y, zoom: zoom * fitCanvas(canvas, viewport.value) };
			renderer.clear(backdrop.value);
			if (shown) drawRig(renderer, view, shown.frame);
			setNotice("draw", null);
		} catch (error) {
			setNotice("draw", { severity: "warning", text: errorMessage(error) });
		}
		canDrawArt.value = renderer !== undefined && !contextLost.value;
		canvas.hidden = !canDrawArt.peek();
	});
	return () => {
		stop();
		renderer?.dispose();
	};
}

function createRenderer(canvas: HTMLCanvasElement): FrameRenderer | undefined {
	try {
		return new FrameRenderer(canvas);
	} catch {
		return undefined;
	}
}

/** A canvas reads every syntax that a theme may use. */
function parseColor(color: string): Rgba {
	const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	if (!context) return [0, 0, 0, 0];
	context.fillStyle = color;
	context.fillRect(0, 0, 1, 1);
	const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
	return [red / 255, green / 255, blue / 255, alpha / 255];
}
