import { type CancellationToken, EventEmitter, type ExtensionContext } from "vscode";
import { LanguageClient, LSPErrorCodes, ResponseError, TransportKind } from "vscode-languageclient/node";
import type { Notifications, Requests, ServerOptions } from "../core/protocol/requests";
import { REFACTOR_COMMAND } from "./refactor/register-refactor";
import type { RigServer } from "./rig-server";
import { RULE_LINK } from "./show-rule";

/** The server's process. It starts on first need, so that a workspace with no rig never pays for it. */
export class LanguageServer implements RigServer {
	private readonly filesChanged = new EventEmitter<Notifications["rigscope/filesChanged"]>();
	readonly onDidChangeFiles = this.filesChanged.event;
	private client: LanguageClient | undefined;

	constructor(private readonly context: ExtensionContext) {}

	async request<Method extends keyof Requests>(
		method: Method,
		params: Requests[Method]["params"],
		token?: CancellationToken,
	): Promise<Requests[Method]["result"] | undefined> {
		const client = await this.start();
		try {
			// An undefined token would be sent as a second parameter.
			return await (token ? client.sendRequest(method, params, token) : client.sendRequest(method, params));
		} catch (error) {
			if (error instanceof ResponseError && SUPERSEDED.includes(error.code)) return undefined;
			throw error;
		}
	}

	startInBackground(): void {
		// The client tells the user of a failure itself.
		this.start().catch(() => undefined);
	}

	async stop(): Promise<void> {
		if (this.client?.isRunning()) await this.client.stop();
	}

	private async start(): Promise<LanguageClient> {
		this.client ??= this.createClient();
		await this.client.start();
		return this.client;
	}

	private createClient(): LanguageClient {
		const initializationOptions: ServerOptions = {
			syntaxCheckedLanguages: ["json"],
			ruleLink: RULE_LINK,
			refactorCommand: REFACTOR_COMMAND,
			playCommand: "rigscope.playAnimation",
		};
		const client = new LanguageClient(
			"rigscope",
			"Rigscope",
			{ module: this.context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc },
			{
				documentSelector: DOCUMENTS,
				initializationOptions,
				diagnosticPullOptions: { onChange: true, onSave: true, onTabs: true },
			},
		);
		client.onNotification("rigscope/filesChanged", (params) => this.filesChanged.fire(params));
		return client;
	}
}

/** A skeleton that the user keeps in another language is served too. The server passes over all other JSON. */
const DOCUMENTS = [
	{ language: "spine-json" },
	{ language: "spine-atlas" },
	{ language: "json" },
	{ language: "jsonc" },
	{ language: "plaintext", pattern: "**/*.{json.txt,json.bytes,skel,skel.txt,skel.bytes}" },
];

const SUPERSEDED: readonly number[] = [LSPErrorCodes.ContentModified, LSPErrorCodes.RequestCancelled];
