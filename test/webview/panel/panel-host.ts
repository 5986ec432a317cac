import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import type { MessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { HostMessage, PanelMessage, SavedView } from "../../../core/protocol/panel-messages";

/**
 * Stands between the real webview and the real language server, where the extension would. The extension's own side
 * is tested in real VS Code, which is too slow to start for each of these tests.
 */
export class PanelHost {
	readonly filesRead: string[] = [];
	readonly uri: string;
	private document: TextDocument;
	private page: Page | undefined;

	constructor(
		private readonly server: MessageConnection,
		private readonly workspace: string,
		text: string,
		public savedView: SavedView,
	) {
		this.uri = pathToFileURL(join(workspace, "rig.json")).href;
		this.document = TextDocument.create(this.uri, "spine-json", 1, text);
		const textDocument = { uri: this.uri, languageId: "spine-json", version: 1, text };
		void server.sendNotification("textDocument/didOpen", { textDocument });
		server.onNotification("rigscope/filesChanged", () => this.post({ type: "changed" }));
	}

	async attach(page: Page) {
		this.page = page;
		await page.exposeFunction("toHost", (message: PanelMessage) => this.receive(message));
		await page.addInitScript("window.acquireVsCodeApi = () => ({ postMessage: toHost, setState() {} });");
	}

	/** Puts the cursor before the last of these texts, each found after the one before it. */
	async moveCursor(...landmarks: string[]) {
		const text = this.document.getText();
		const start = landmarks.reduce((from, landmark) => found(text, landmark, from + 1), -1);
		const position = this.document.positionAt(start);
		await this.post({ type: "subject", subject: await this.request("locate", { position }), moved: true });
	}

	/** Replaces the first `before`, without saving. */
	edit(before: string, after: string) {
		const start = found(this.document.getText(), before, 0);
		const range = { start: this.document.positionAt(start), end: this.document.positionAt(start + before.length) };
		const contentChanges = [{ range, text: after }];
		this.document = TextDocument.update(this.document, contentChanges, this.document.version + 1);
		const textDocument = { uri: this.uri, version: this.document.version };
		void this.server.sendNotification("textDocument/didChange", { textDocument, contentChanges });
		void this.post({ type: "changed" });
	}

	async write(name: string, content: string | Uint8Array) {
		const path = join(this.workspace, name);
		await writeFile(path, content);
		const changes = [{ uri: pathToFileURL(path).href, type: 2 }];
		await this.server.sendNotification("workspace/didChangeWatchedFiles", { changes });
	}

	private async receive(message: PanelMessage) {
		if (message.type === "ready") return this.post({ type: "open", uri: this.uri, view: this.savedView });
		if (message.type === "saveView") {
			this.savedView = message.view;
			return;
		}
		const { id, method, params } = message;
		try {
			await this.post({ type: "reply", id, result: await this.answer(method, params as Record<string, string>) });
		} catch (error) {
			await this.post({ type: "reply", id, error: String(error) });
		}
	}

	private async answer(method: string, params: Record<string, string>) {
		if (method !== "readArt") return this.request(method, params);
		this.filesRead.push(params.uri);
		return { base64: await readFile(fileURLToPath(params.uri), "base64") };
	}

	private request<Result>(method: string, params: object): Promise<Result> {
		return this.server.sendRequest(`rigscope/${method}`, { ...params, textDocument: { uri: this.uri, version: null } });
	}

	private async post(message: HostMessage) {
		const deliver = (json: string) => {
			const toBytes = (base64: string) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
			window.postMessage(JSON.parse(json, (_, value) => (value?.base64 ? toBytes(value.base64) : value)));
		};
		// A page that is closing or reloading drops its messages, as a webview does.
		await this.page?.evaluate(deliver, JSON.stringify(message)).catch(() => {});
	}
}

function found(text: string, part: string, from: number): number {
	const start = text.indexOf(part, from);
	if (start < 0) throw new Error(`The rig has no ${part}`);
	return start;
}
