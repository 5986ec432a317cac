import { type CancellationToken, EventEmitter } from "vscode";
import {
	type BaseLanguageClient,
	ErrorCodes,
	type LanguageClientOptions,
	LSPErrorCodes,
	ResponseError,
	State,
} from "vscode-languageclient";
import type { Notifications, Requests, ServerOptions } from "../core/protocol/requests";
import { SAVE_COMMAND } from "./config-commands";
import { REFACTOR_COMMAND } from "./refactor/register-refactor";
import type { RigServer } from "./rig-server";
import { serveFiles } from "./serve-files";
import { RULE_LINK } from "./show-rule";

export type ClientFactory = (id: string, name: string, options: LanguageClientOptions) => BaseLanguageClient;

/** The server's process or worker. It starts on first need, so that a workspace with no rig never pays for it. */
export class LanguageServer implements RigServer {
	private readonly filesChanged = new EventEmitter<Notifications["rigscope/filesChanged"]>();
	readonly onDidChangeFiles = this.filesChanged.event;
	private client: BaseLanguageClient | undefined;

	constructor(private readonly newClient: ClientFactory) {}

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
			if (!(error instanceof ResponseError)) throw error;
			if (SUPERSEDED.includes(error.code)) return undefined;
			if (error.code !== ErrorCodes.PendingResponseRejected) throw error;
			throw new Error("Rigscope's language server stopped before it answered.");
		}
	}

	startInBackground(): void {
		// The client tells the user of a failure itself.
		this.start().catch(() => undefined);
	}

	async stop(): Promise<void> {
		if (this.client?.isRunning()) await this.client.stop();
	}

	private async start(): Promise<BaseLanguageClient> {
		this.client ??= this.createClient();
		await this.client.start();
		return this.client;
	}

	private createClient(): BaseLanguageClient {
		const initializationOptions: ServerOptions = {
			syntaxCheckedLanguages: ["json"],
			ruleLink: RULE_LINK,
			refactorCommand: REFACTOR_COMMAND,
			playCommand: "rigscope.playAnimation",
			saveCommand: SAVE_COMMAND,
			servesFiles: true,
			opensBinaries: true,
			showsImages: true,
		};
		const client = this.newClient("rigscope", "Rigscope", {
			documentSelector: DOCUMENTS,
			initializationOptions,
			diagnosticPullOptions: { onChange: true, onSave: true, onTabs: true },
		});
		client.onNotification("rigscope/filesChanged", (params) => this.filesChanged.fire(params));
		serveFiles(client);
		// A server that comes back has lost what it was asked and what it watched, so the previews must ask again.
		let hasRun = false;
		client.onDidChangeState(({ newState }) => {
			if (newState !== State.Running) return;
			if (hasRun) this.filesChanged.fire({ uris: [] });
			hasRun = true;
		});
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
