import type { CancellationToken, Event } from "vscode";
import type { Notifications, Requests } from "../core/protocol/requests";

/** The language server, as the rest of the extension sees it. */
export interface RigServer {
	/**
	 * Starts the server if it is not running. Resolves to undefined when the request was cancelled, or when the
	 * document has moved on from the version that it names: a newer request is then on its way.
	 */
	request<Method extends keyof Requests>(
		method: Method,
		params: Requests[Method]["params"],
		token?: CancellationToken,
	): Promise<Requests[Method]["result"] | undefined>;

	/** Fires when an atlas, an image, a sound or a config that a rig may use has changed, saved or not, and after a restart. */
	readonly onDidChangeFiles: Event<Notifications["rigscope/filesChanged"]>;
}
