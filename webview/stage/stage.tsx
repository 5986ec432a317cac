import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { stageSize } from "../state/camera";
import { ArtCanvas, type ArtLayer, drawRig } from "./art-canvas";
import { listenForGestures, panTool, type StageTool } from "./gestures";
import { type Overlay, OverlayCanvas } from "./overlays/overlay-canvas";
import { drawSubjectMarks } from "./overlays/subject-marks";
import { drawWireframes } from "./overlays/wireframes";
import "./stage.css";

/** From the bottom up. */
const ART_LAYERS: readonly ArtLayer[] = [drawRig];

/** From the bottom up, over all the art. */
const OVERLAYS: readonly Overlay[] = [drawWireframes, drawSubjectMarks];

/** In the order in which they are offered a press. */
const TOOLS: readonly StageTool[] = [panTool];

export function Stage(): JSX.Element {
	const element = useRef<HTMLDivElement>(null);
	useLayoutEffect(() => {
		const stage = element.current;
		if (!stage) return undefined;
		const listening = new AbortController();
		listenForGestures(stage, TOOLS, listening.signal);
		const observer = new ResizeObserver(() => {
			stageSize.value = { width: stage.clientWidth, height: stage.clientHeight };
		});
		observer.observe(stage);
		return () => {
			listening.abort();
			observer.disconnect();
		};
	}, []);
	return (
		// biome-ignore lint/a11y/noNoninteractiveTabindex: the stage takes the focus so that the shortcuts reach the panel.
		<div ref={element} class="stage" role="application" aria-label="Stage" tabIndex={0}>
			<ArtCanvas layers={ART_LAYERS} />
			<OverlayCanvas overlays={OVERLAYS} />
		</div>
	);
}
