import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { startExtension } from "./start-extension";

export { stopExtension as deactivate } from "./start-extension";

/** On the desktop, the server is a process of its own. */
export function activate(context: ExtensionContext): void {
	const server = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc };
	startExtension(context, (id, name, options) => new LanguageClient(id, name, server, options));
}
