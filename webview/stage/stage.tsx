import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawGhostOutlines } from "../compare/ghost";
import { drawEditing, editTool } from "../editing/edit-tool";
import { stageSize, zoomBy } from "../state/camera";
import { isCatchingUp } from "../state/catching-up";
import { ArtCanvas } from "./art-canvas";
import { followSize } from "./follow-size";
import { listenForPresses, pointIn, type StageTool, wheelZoom } from "./gestures";
import { drawGridAndAxes } from "./overlays/grid";
import { type Overlay, OverlayCanvas } from "./overlays/overlay-canvas";
import { drawRigAids } from "./overlays/rig-aids";
import { drawSubjectMarks } from "./overlays/subject-marks";
import { drawWeights } from "./overlays/weights";
import { drawWireframes } from "./overlays/wireframes";
import { drawHovered, HoverTip, pointer, revealTool } from "./pointing";
import "./stage.css";

/** From the bottom up, over the art. */
const OVERLAYS: readonly Overlay[] = [
	drawGridAndAxes,
	drawWireframes,
	drawGhostOutlines,
	drawRigAids,
	drawWeights,
	drawSubjectMarks,
	drawEditing,
	drawHovered,
];

/** In the order in which they are offered a press. */
const TOOLS: readonly StageTool[] = [editTool, revealTool];

export function Stage(): JSX.Element {
	const element = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		const stage = element.current;
		if (!stage) return undefined;
		const listening = new AbortController();
		listenForPresses(stage, TOOLS, listening.signal);
		followSize(stage, stageSize, listening.signal);
		return () => listening.abort();
	}, []);
	return (
		<div
			ref={element}
			class="stage"
			role="application"
			aria-label="Stage"
			aria-busy={isCatchingUp}
			// biome-ignore lint/a11y/noNoninteractiveTabindex: the stage takes the focus so that the shortcuts reach the panel.
			tabIndex={0}
			onWheel={(event) => zoomBy(wheelZoom(event), pointIn(event.currentTarget, event))}
			onPointerMove={(event) => {
				pointer.value = event.buttons === 0 ? pointIn(event.currentTarget, event) : null;
			}}
			onPointerLeave={() => {
				pointer.value = null;
			}}
		>
			<ArtCanvas />
			<OverlayCanvas overlays={OVERLAYS} />
			<HoverTip />
		</div>
	);
}
