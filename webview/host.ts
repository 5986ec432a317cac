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

export function onHostMessage<Type extends HostMessage["type"]>(
	type: Type,
	listener: (message: Extract<HostMessage, { type: Type }>) => void,
): void {
	window.addEventListener("message", (event) => {
		if (event.data?.type === type) listener(event.data);
	});
}
