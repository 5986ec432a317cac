import { type ReadonlySignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Picture } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import { blankContext } from "../canvas-size";
import type { Theme } from "../theme";
import { Pen } from "./pen";

/** Draws on the stage. It is called again whenever a signal that it read changes. */
export type Overlay = (pen: Pen, picture: Picture, session: RigSession) => void;

interface OverlayCanvasProps {
	readonly session: RigSession;
	readonly theme: ReadonlySignal<Theme>;
	readonly overlays: readonly Overlay[];
}

export function OverlayCanvas({ session, theme, overlays }: OverlayCanvasProps): JSX.Element {
	const { viewport } = session.camera;
	const canvas = useRef<HTMLCanvasElement>(null);
	useSignalEffect(() => {
		const context = blankContext(canvas.current, viewport.value);
		if (!context) return;
		const pen = new Pen(context, viewport.value, theme.value);
		const shown = session.picture.value;
		if (shown) for (const overlay of overlays) overlay(pen, shown, session);
	});
	return <canvas ref={canvas} class="overlay-canvas" />;
}
