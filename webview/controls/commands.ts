import { fitTo, panBy, zoomBy, zoomToActualSize } from "../state/camera";
import { picture } from "../state/picture";
import { duration, seek, stepFrames, stepKey, toggleLoop, togglePlaying } from "../state/playback";
import { dismissSubject } from "../state/subject";
import { nextBackground } from "../state/view-options";

const ZOOM_STEP = 1.25;
const PAN_STEP = 40;

export interface Command {
	readonly label: string;
	/** As `KeyboardEvent.key` names them, with letters in upper case. The first is shown in the tooltip. */
	readonly keys: readonly string[];
	readonly run: (shift: boolean) => void;
}

/** What the panel does at a button or a key. */
export const COMMANDS = {
	play: { label: "Play", keys: ["Space"], run: togglePlaying },
	loop: { label: "Loop", keys: ["L"], run: toggleLoop },
	previousFrame: { label: "Previous frame", keys: ["ArrowLeft"], run: (shift) => stepFrames(shift ? -10 : -1) },
	nextFrame: { label: "Next frame", keys: ["ArrowRight"], run: (shift) => stepFrames(shift ? 10 : 1) },
	previousKey: { label: "Previous key", keys: [",", "ArrowUp", "PageUp"], run: () => stepKey(-1) },
	nextKey: { label: "Next key", keys: [".", "ArrowDown", "PageDown"], run: () => stepKey(1) },
	start: { label: "Go to the start", keys: ["Home"], run: () => seek(0) },
	end: { label: "Go to the end", keys: ["End"], run: () => seek(duration.value) },
	fit: { label: "Fit", keys: ["F"], run: () => picture.value && fitTo(picture.value.frame) },
	actualSize: { label: "Actual size", keys: ["0"], run: zoomToActualSize },
	background: { label: "Next background", keys: ["B"], run: nextBackground },
	zoomIn: { label: "Zoom in", keys: ["+", "="], run: () => zoomBy(ZOOM_STEP) },
	zoomOut: { label: "Zoom out", keys: ["-"], run: () => zoomBy(1 / ZOOM_STEP) },
	panUp: { label: "Look up", keys: ["W"], run: () => panBy(0, PAN_STEP) },
	panLeft: { label: "Look left", keys: ["A"], run: () => panBy(PAN_STEP, 0) },
	panDown: { label: "Look down", keys: ["S"], run: () => panBy(0, -PAN_STEP) },
	panRight: { label: "Look right", keys: ["D"], run: () => panBy(-PAN_STEP, 0) },
	dismiss: { label: "Clear the cursor's marks", keys: ["Escape"], run: dismissSubject },
} satisfies Record<string, Command>;
