import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame } from "../../runtime/frame";
import type { SessionProps } from "../state/rig-session";
import type { Point } from "../state/viewport";
import { ArtCanvas } from "./art-canvas";
import { followSize } from "./canvas-size";
import { listenForPresses, pointIn, type StageTool, wheelZoom } from "./gestures";
import { drawGridAndAxes } from "./overlays/grid";
import { type Overlay, OverlayCanvas } from "./overlays/overlay-canvas";
import { drawRigAids } from "./overlays/rig-aids";
import { drawSubjectMarks } from "./overlays/subject-marks";
import { drawWeights } from "./overlays/weights";
import { drawWireframes } from "./overlays/wireframes";
import { drawClicked, drawHovered, HoverTip, pickAt, revealTool } from "./pointing";
import { useTheme } from "./theme";
import "./stage.css";

/** What the panel's features add to the stage. */
interface StageProps extends SessionProps {
	readonly overlays: readonly Overlay[];
	/** In the order in which they are offered a press. */
	readonly tools: readonly StageTool[];
	readonly ghosts: readonly ReadonlySignal<Frame | undefined>[];
}

export function Stage({ session, ...added }: StageProps): JSX.Element {
	const theme = useTheme();
	/** Where the pointer rests on the stage. Null while it is elsewhere, or is dragging. */
	const pointer = useSignal<Point | null>(null);
	const hovered = useComputed(() => pointer.value && pickAt(session, pointer.value));
	const ghosts = useComputed(() => added.ghosts.flatMap((ghost) => ghost.value ?? []));
	/** From the bottom up, over the art. */
	const overlays: readonly Overlay[] = [
		drawGridAndAxes,
		drawWireframes,
		drawRigAids,
		drawWeights,
		drawSubjectMarks,
		...added.overlays,
		(pen) => drawHovered(pen, hovered.value),
		drawClicked,
	];
	const element = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		const stage = element.current;
		if (!stage) return undefined;
		const listening = new AbortController();
		listenForPresses(stage, [...added.tools, (at) => revealTool(session, at)], listening.signal);
		followSize(stage, session.camera.stageSize, listening.signal);
		return () => listening.abort();
	}, []);
	return (
		<div
			ref={element}
			class="stage"
			role="application"
			aria-label="Stage"
			aria-busy={session.isCatchingUp}
			// biome-ignore lint/a11y/noNoninteractiveTabindex: the stage takes the focus so that the shortcuts reach the panel.
			tabIndex={0}
			onWheel={(event) => session.camera.zoomBy(wheelZoom(event), pointIn(event.currentTarget, event))}
			onPointerMove={(event) => {
				pointer.value = event.buttons === 0 ? pointIn(event.currentTarget, event) : null;
			}}
			onPointerLeave={() => {
				pointer.value = null;
			}}
		>
			<ArtCanvas {...{ session, theme, ghosts }} />
			<OverlayCanvas {...{ session, theme, overlays }} />
			<HoverTip {...{ session, pointer, hovered }} />
		</div>
	);
}
