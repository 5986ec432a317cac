import { batch, effect, signal } from "@preact/signals";
import { host, onHostMessage } from "../host";
import { currentView, restoreView } from "./remembered";

const SAVE_DELAY_MS = 200;

/** The rig on show. */
export const rigUri = signal<string | null>(null);

/** A binary rig has no text, and so no cursor. */
export const isBinary = signal(false);

/** Goes up whenever the rig's text, art or configuration changes. */
export const revision = signal(0);

/** A locked panel stays with its rig when another one becomes the active editor. */
export const locked = signal(false);

/** Follows which rig the extension wants shown, and hands it each rig's view to keep. */
export function followRig(): void {
	let saveTimer: number | undefined;

	function saveView(): void {
		window.clearTimeout(saveTimer);
		saveTimer = undefined;
		if (rigUri.value !== null) host.postMessage({ type: "saveView", uri: rigUri.value, view: currentView() });
	}

	onHostMessage("open", ({ uri, binary, view }) => {
		saveView();
		batch(() => {
			rigUri.value = uri;
			isBinary.value = binary;
			revision.value++;
			restoreView(view);
		});
	});
	onHostMessage("changed", () => revision.value++);
	onHostMessage("lock", (message) => {
		locked.value = message.locked;
	});

	effect(() => {
		currentView();
		saveTimer ??= window.setTimeout(saveView, SAVE_DELAY_MS);
	});
	effect(() => {
		if (rigUri.value !== null) host.setState({ version: 1, uri: rigUri.value, locked: locked.value });
	});
}
