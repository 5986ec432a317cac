import { readFile, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createBirpc } from "birpc";
import type { MessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { fileStems } from "../../../client/preview/safe-path";
import type { HostMessage, PanelMessage, RegionTrial, SavedView } from "../../../core/protocol/panel-messages";
import type { Range } from "../../../core/protocol/requests";
import type { Subject } from "../../../core/protocol/subject";

/**
 * Stands between the real webview and the real language server, where the extension would, for one rig. The
 * extension's own side is tested in real VS Code, which is too slow to start for each of these tests.
 */
export class PanelHost {
	readonly filesRead: string[] = [];
	readonly filesWritten = new Map<string, Buffer>();
	/** The text from where the panel last put the cursor, without its white space. */
	afterCursor = "";
	/** The rig to compare with: JSON, or a binary file. */
	oldRig: string | Uint8Array = "";
	exportState: "none" | "begun" | "finished" | "discarded" = "none";

	/** The image that the user would pick for a region. */
	trialImage: Uint8Array = new Uint8Array();
	private trial: RegionTrial | null = null;

	/** What the cursor is on, which each new page is told. */
	subject: Subject | null = null;

	readonly uri: string;
	private readonly binary: boolean;
	private document: TextDocument;
	private held: Promise<void> | undefined;
	private answer: (call: object) => void;

	constructor(
		private readonly deliver: (json: string) => unknown,
		private readonly server: MessageConnection,
		private readonly path: string,
		text: string,
		public savedView: SavedView,
	) {
		this.uri = pathToFileURL(path).href;
		this.binary = path.endsWith(".skel");
		this.document = TextDocument.create(this.uri, "spine-json", 1, text);
		const textDocument = { uri: this.uri, languageId: "spine-json", version: 1, text };
		if (!this.binary) void server.sendNotification("textDocument/didOpen", { textDocument });
		server.onNotification("rigscope/filesChanged", () => this.post({ type: "changed" }));
		createBirpc(this.answers, {
			on: (answer) => (this.answer = answer),
			post: ({ e, ...reply }) => this.post({ type: "reply", reply, error: e && String(e) }),
		});
	}

	async open() {
		await this.post({ type: "open", uri: this.uri, view: this.savedView });
		await this.post({ type: "subject", subject: this.subject, moved: false });
		if (this.trial) await this.post({ type: "trial", trial: this.trial });
	}

	async placeCursor(offset: number, moved: boolean) {
		const subject = await this.request<never>("locate", { position: this.document.positionAt(offset) });
		await this.post({ type: "subject", subject, moved });
	}

	/** Puts the cursor before the last of these texts, each found after the one before it. */
	async moveCursor(...landmarks: string[]) {
		await this.post({ type: "subject", subject: await this.subjectAt(landmarks), moved: true });
	}

	/** Says what the cursor, which has not moved, is on after an edit. */
	async keepCursor(...landmarks: string[]) {
		await this.post({ type: "subject", subject: await this.subjectAt(landmarks), moved: false });
	}

	async restMouseOn(...landmarks: string[]) {
		await this.post({ type: "hover", subject: await this.subjectAt(landmarks) });
	}

	get text() {
		return this.document.getText();
	}

	/** Replaces the first `before`, without saving. */
	edit(before: string, after: string, from = 0) {
		const start = found(this.document.getText(), before, from);
		const range = { start: this.document.positionAt(start), end: this.document.positionAt(start + before.length) };
		this.change([{ range, text: after }]);
	}

	private change(contentChanges: { range: Range; text: string }[]) {
		this.document = TextDocument.update(this.document, contentChanges, this.document.version + 1);
		const textDocument = { uri: this.uri, version: this.document.version };
		void this.server.sendNotification("textDocument/didChange", { textDocument, contentChanges });
		void this.post({ type: "changed" });
	}

	async write(name: string, content: string | Uint8Array) {
		const path = join(dirname(this.path), name);
		await writeFile(path, content);
		await this.announce(path);
	}

	async link(name: string, target: string) {
		const path = join(dirname(this.path), name);
		await symlink(target, path);
		await this.announce(path);
	}

	private async announce(path: string) {
		const changes = [{ uri: pathToFileURL(path).href, type: 2 }];
		await this.server.sendNotification("workspace/didChangeWatchedFiles", { changes });
	}

	/** Answers no call until the result is called, as a busy server would not. */
	hold() {
		let release: () => void;
		this.held = new Promise((resolve) => {
			release = resolve;
		});
		return release;
	}

	async receive(message: PanelMessage) {
		if (message.type === "ready") await this.open();
		if (message.type === "saveView" && message.uri === this.uri) this.savedView = message.view;
		if (message.type !== "call") return;
		await this.held;
		await this.answer(message.call);
	}

	async post(message: HostMessage) {
		if (message.type === "subject") this.subject = message.subject;
		if (message.type === "trial") this.trial = message.trial;
		await this.deliver(JSON.stringify(message));
	}

	readonly answers = {
		scene: (selection) => this.request("scene", selection),
		sceneDifference: (selection) => this.request("sceneDifference", selection),
		problems: () => this.request("problems", {}).catch(() => null),
		played: ({ version, played }) =>
			this.server.sendRequest("rigscope/played", { textDocument: { uri: this.uri, version }, played }),
		readArt: async ({ uri }) => {
			this.filesRead.push(uri);
			return { base64: await readFile(fileURLToPath(uri), "base64") };
		},
		reveal: async ({ target, follow }) => {
			const range = this.binary ? null : await this.request<Range | null>("reveal", { target });
			if (!range) return;
			const start = this.document.offsetAt(range.start);
			await this.post({
				type: "subject",
				subject: await this.request("locate", { position: range.start }),
				moved: follow,
			});
			this.afterCursor = this.document
				.getText()
				.slice(start, start + 200)
				.replace(/\s/g, "");
		},
		edit: async ({ version, ...what }) => {
			const { edits, refusal } = await this.server.sendRequest<never>("rigscope/edit", {
				textDocument: { uri: this.uri, version },
				...what,
			});
			if (refusal || edits.length === 0) return { changed: false, refusal };
			const whole = { start: this.document.positionAt(0), end: this.document.positionAt(this.text.length) };
			this.change([{ range: whole, text: TextDocument.applyEdits(this.document, edits) }]);
			return { changed: true };
		},
		curves: ({ timeline }) => this.request("curves", { timeline }),
		openText: () => {},
		createFolder: () => true,
		writeFile: ({ name, extension, bytes }) => void this.filesWritten.set(`${name}.${extension}`, Buffer.from(bytes)),
		closeFolder: () => {},
		beginExport: ({ names }) => {
			this.filesWritten.clear();
			this.exportState = "begun";
			return fileStems(names);
		},
		writeExport: ({ path, bytes }) => void this.filesWritten.set(path, Buffer.from(bytes)),
		finishExport: () => {
			this.exportState = "finished";
		},
		discardExport: () => {
			this.exportState = "discarded";
		},
		tryRegion: ({ region }) => this.post({ type: "trial", trial: { region, imageName: "new.png" } }),
		readTrialImage: () => ({ base64: Buffer.from(this.trialImage).toString("base64") }),
		endTrial: () => this.post({ type: "trial", trial: null }),
		writePage: ({ uri, bytes }) => void this.filesWritten.set(basename(uri), Buffer.from(bytes)),
		compareWith: (source) => this.post({ type: "compare", label: source }),
		comparedRig: () => {
			const file = { base64: Buffer.from(this.oldRig).toString("base64") };
			return this.request("sceneOfFile", file);
		},
	};

	private subjectAt(landmarks: string[]) {
		const text = this.document.getText();
		const start = landmarks.reduce((from, landmark) => found(text, landmark, from + 1), -1);
		return this.request<never>("locate", { position: this.document.positionAt(start) });
	}

	private request<Result>(method: string, params: object): Promise<Result> {
		return this.server.sendRequest(`rigscope/${method}`, { ...params, textDocument: { uri: this.uri, version: null } });
	}
}

function found(text: string, part: string, from: number): number {
	const start = text.indexOf(part, from);
	if (start < 0) throw new Error(`The rig has no ${part}`);
	return start;
}
