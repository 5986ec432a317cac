import type { HostMessage, PanelCalls, PanelMessage, PanelState } from "../core/protocol/panel-messages";
import { PendingCalls } from "./pending-calls";

declare function acquireVsCodeApi(): {
	postMessage(message: PanelMessage): void;
	setState(state: PanelState): void;
};

/** The extension, as the webview sees it. */
export const host = acquireVsCodeApi();

const calls = new PendingCalls();
onHostMessage("reply", (reply) => calls.settle(reply));

export function callHost<Method extends keyof PanelCalls>(
	method: Method,
	params: PanelCalls[Method]["params"],
): Promise<PanelCalls[Method]["result"]> {
	return calls.start((id) => host.postMessage({ type: "call", id, method, params }));
}

export function onHostMessage<Type extends HostMessage["type"]>(
	type: Type,
	listener: (message: Extract<HostMessage, { type: Type }>) => void,
): void {
	window.addEventListener("message", (event) => {
		if (event.data?.type === type) listener(event.data);
	});
}
