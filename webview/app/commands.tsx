import type { JSX } from "preact";
import { IconButton, type IconButtonProps } from "../controls/icon-button";
import { keyName } from "../controls/key-name";
import type { RigSession, SessionProps } from "../state/rig-session";

const ZOOM_STEP = 1.25;
const PAN_STEP = 40;

interface Command {
	readonly label: string;
	/** As `keyName` names them. The first is shown in the tooltip. */
	readonly keys: readonly string[];
	readonly run: (session: RigSession, shift: boolean) => void;
}

/** What the panel does at a button or a key. */
export const COMMANDS = {
	play: { label: "Play", keys: ["Space"], run: ({ playback }) => playback.togglePlaying() },
	loop: { label: "Loop", keys: ["L"], run: ({ playback }) => playback.toggleLoop() },
	previousFrame: {
		label: "Previous frame",
		keys: ["ArrowLeft"],
		run: ({ playback }, shift) => playback.stepFrames(shift ? -10 : -1),
	},
	nextFrame: {
		label: "Next frame",
		keys: ["ArrowRight"],
		run: ({ playback }, shift) => playback.stepFrames(shift ? 10 : 1),
	},
	previousKey: { label: "Previous key", keys: [",", "ArrowUp", "PageUp"], run: ({ playback }) => playback.stepKey(-1) },
	nextKey: { label: "Next key", keys: [".", "ArrowDown", "PageDown"], run: ({ playback }) => playback.stepKey(1) },
	start: { label: "Go to the start", keys: ["Home"], run: ({ playback }) => playback.seek(0) },
	end: { label: "Go to the end", keys: ["End"], run: ({ playback }) => playback.seek(playback.duration.value) },
	fit: { label: "Fit", keys: ["F"], run: ({ picture, camera }) => picture.value && camera.fitTo(picture.value.frame) },
	actualSize: { label: "Actual size", keys: ["0"], run: ({ camera }) => camera.zoomToActualSize() },
	background: { label: "Next background", keys: ["B"], run: ({ options }) => options.nextBackground() },
	zoomIn: { label: "Zoom in", keys: ["+", "="], run: ({ camera }) => camera.zoomBy(ZOOM_STEP) },
	zoomOut: { label: "Zoom out", keys: ["-"], run: ({ camera }) => camera.zoomBy(1 / ZOOM_STEP) },
	panUp: { label: "Look up", keys: ["W"], run: ({ camera }) => camera.panBy(0, PAN_STEP) },
	panLeft: { label: "Look left", keys: ["A"], run: ({ camera }) => camera.panBy(PAN_STEP, 0) },
	panDown: { label: "Look down", keys: ["S"], run: ({ camera }) => camera.panBy(0, -PAN_STEP) },
	panRight: { label: "Look right", keys: ["D"], run: ({ camera }) => camera.panBy(-PAN_STEP, 0) },
	dismiss: { label: "Clear the cursor's marks", keys: ["Escape"], run: (session) => session.dismiss() },
} satisfies Record<string, Command>;

interface CommandButtonProps extends SessionProps, Pick<IconButtonProps, "icon" | "pressed" | "disabled"> {
	readonly command: Command;
	readonly label?: string;
}

export function CommandButton({ session, command, label = command.label, ...rest }: CommandButtonProps): JSX.Element {
	const shortcut = command.keys[0]?.replace(/^Arrow(.+)/, "$1 Arrow");
	return <IconButton {...rest} label={label} shortcut={shortcut} onClick={() => command.run(session, false)} />;
}

/** Runs the command of each key that is pressed, unless the key belongs to the focused control or to VS Code. */
export function listenForShortcuts(session: RigSession): void {
	// A click leaves the focus on its button or list, but only someone who came by Tab means Space for that.
	let clicked: Element | null | undefined;
	function onPointerDown({ target }: PointerEvent): void {
		if (!(target instanceof Element)) return;
		clicked = target.closest("button, summary, select, [type=checkbox]") ?? target.closest("label")?.control;
	}
	function onKey(event: KeyboardEvent): void {
		if (event.key === "Tab") clicked = null;
		if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
		const key = keyName(event);
		const command = Object.values<Command>(COMMANDS).find(({ keys }) => keys.includes(key));
		const control = key === "Space" && event.target === clicked ? null : event.target;
		if (!command || (control instanceof Element && usesKey(control, key))) return;
		event.preventDefault();
		command.run(session, event.shiftKey);
	}
	document.addEventListener("pointerdown", onPointerDown, { capture: true, signal: session.ended });
	document.addEventListener("keydown", onKey, { signal: session.ended });
}

function usesKey(control: Element, key: string): boolean {
	if (key === "Escape") return control.ownerDocument.querySelector(":popover-open") !== null;
	if (control.matches(".scrub-bar input")) return false;
	if (control.matches("button, summary, [type=checkbox]")) return key === "Space";
	if (control.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(key);
	return control.matches("input, select, textarea");
}
