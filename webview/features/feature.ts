import type { ReadonlySignal } from "@preact/signals";
import type { FunctionComponent } from "preact";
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
	/** `position` turns seconds into a CSS length along the scrub bar. */
	readonly ScrubMarks?: FunctionComponent<{ readonly position: (seconds: number) => string }>;
	/** Where a drag on the scrub bar puts the playhead, between keys. Undefined leaves it to the bar. */
	readonly snapTime?: (seconds: number) => number | undefined;
	readonly overlay?: Overlay;
	readonly tool?: StageTool;
	/** Another pose, drawn faintly under the rig and outlined over it. */
	readonly ghost?: ReadonlySignal<Frame | undefined>;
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
