import type { Connection, ConnectionOptions, ServerCapabilities } from "vscode-languageserver";
import { version } from "../../package.json";
import { FEATURES } from "./features/registry";
import type { Host } from "./host";
import { Inbox } from "./inbox";
import { Lifecycle } from "./lifecycle";
import { Session } from "./session";

/** Answers LSP on a connection until the client ends it. */
export function serve(connect: (options: ConnectionOptions) => Connection, host: Host): void {
	const lifecycle = new Lifecycle();
	const inbox = new Inbox(lifecycle, host.nextTurn);
	const connection = connect({ messageStrategy: inbox });
	lifecycle.follow(connection);
	connection.onInitialize((client) => {
		const session = new Session(connection, host, client, inbox);
		const capabilities: ServerCapabilities = {};
		for (const feature of FEATURES) Object.assign(capabilities, feature(session));
		lifecycle.start();
		return { capabilities, serverInfo: { name: "rigscope", version } };
	});
	connection.listen();
}
