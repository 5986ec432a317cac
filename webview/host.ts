import { createBirpc } from "birpc";
import type { CallHandlers, HostMessage, PanelMessage, PanelState } from "../core/protocol/panel-messages";

declare function acquireVsCodeApi(): {
	postMessage(message: PanelMessage): void;
	setState(state: PanelState): void;
};

/** The extension, as the webview sees it. */
export const host = acquireVsCodeApi();

export const { $call: callHost } = createBirpc<CallHandlers>(
	{},
	{
		post: (call) => host.postMessage({ type: "call", call }),
		on: (receive) => onHostMessage("reply", ({ reply, error }) => receive({ ...reply, e: error && new Error(error) })),
		// A call may wait for the user to close a dialog.
		timeout: -1,
	},
);

// VS Code would take these keys from a field, and undo in the rig's text.
document.addEventListener("keydown", (event) => {
	const isUndoOrRedo = (event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key);
	if (isUndoOrRedo && event.target instanceof Element && event.target.matches(".text-field")) event.stopPropagation();
});

export function onHostMessage<Type extends HostMessage["type"]>(
	type: Type,
	listener: (message: Extract<HostMessage, { type: Type }>) => void,
): void {
	window.addEventListener("message", (event) => {
		if (event.data?.type === type) listener(event.data);
	});
}
