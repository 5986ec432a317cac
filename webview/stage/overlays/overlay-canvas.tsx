import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { viewport } from "../../state/camera";
import { type Picture, picture } from "../../state/picture";
import { blankContext } from "../fit-canvas";
import { theme } from "../theme";
import { Pen } from "./pen";

/** Draws on the stage. It is called again whenever a signal that it read changes. */
export type Overlay = (pen: Pen, picture: Picture) => void;

export function OverlayCanvas({ overlays }: { readonly overlays: readonly Overlay[] }): JSX.Element {
	const canvas = useRef<HTMLCanvasElement>(null);
	useSignalEffect(() => {
		const context = blankContext(canvas.current, viewport.value);
		if (!context) return;
		const pen = new Pen(context, viewport.value, theme.value);
		const shown = picture.value;
		if (shown) for (const overlay of overlays) overlay(pen, shown);
	});
	return <canvas ref={canvas} class="overlay-canvas" />;
}
