import type { ReadonlySignal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import type { Frame } from "../../runtime/frame";
import type { StageTool } from "../stage/gestures";
import type { Overlay } from "../stage/overlays/overlay-canvas";
import type { LoadedRig } from "../state/loaded-rig";
import type { SessionProps } from "../state/rig-session";

/** What a feature adds to the panel. Each folder here makes one from a `RigSession`, and app/app.tsx lists them. */
export interface Feature {
	readonly sections?: readonly Section[];
	readonly ToolbarButton?: FunctionComponent;
	/** A row between the toolbar and the stage. */
	readonly Bar?: FunctionComponent;
	/** Drawn under the scrub bar's slider. */
	readonly ScrubMarks?: FunctionComponent<ScrubProps>;
	/** Marks that can be pressed, over the slider. */
	readonly ScrubButtons?: FunctionComponent<ScrubProps>;
	/** Where a drag on the scrub bar puts the playhead, between keys. Undefined leaves it to the bar. */
	readonly snapTime?: (seconds: number) => number | undefined;
	/** More for the caption to say, if there is any. */
	readonly caption?: () => JSX.Element | undefined;
	readonly overlay?: Overlay;
	readonly tool?: StageTool;
	/** Another pose, drawn faintly under the rig. `drawGhostOutlines` shows it over the rig too. */
	readonly ghost?: ReadonlySignal<Frame | undefined>;
}

interface ScrubProps {
	/** Turns seconds into a CSS length along the scrub bar. */
	readonly position: (seconds: number) => string;
}

/** A tab under the scrub bar. */
export interface Section {
	/** Stored in the view, so it must never change. */
	readonly id: string;
	readonly title: string;
	/** Mounted only while the section is open. */
	readonly Content: FunctionComponent<SectionProps>;
	/** How many of the section's settings change the picture, which must not be forgotten once it is folded. */
	readonly badge?: () => number;
	readonly isHidden?: () => boolean;
}

export interface SectionProps extends SessionProps {
	readonly rig: LoadedRig;
}
