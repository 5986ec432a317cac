import type { Connection, ServerCapabilities } from "vscode-languageserver";
import { version } from "../../package.json";
import { FEATURES } from "./features/registry";
import type { Host } from "./host";
import { Session } from "./session";

/** Answers LSP on a connection until the client ends it. */
export function serve(connection: Connection, host: Host): void {
	connection.onInitialize((client) => {
		const session = new Session(connection, host, client);
		const capabilities: ServerCapabilities = {};
		for (const feature of FEATURES) Object.assign(capabilities, feature(session));
		return { capabilities, serverInfo: { name: "rigscope", version } };
	});
	connection.listen();
}
