import { createBirpc } from "birpc";
import { Disposable, type TextDocument, Uri, type WebviewPanel, window, workspace } from "vscode";
import { errorMessage } from "../../core/base/error-message";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { CallHandlers, HostMessage, PanelMessage } from "../../core/protocol/panel-messages";
import type { CompareSource } from "../../core/protocol/review-calls";
import type { OpenMerge } from "../merge/open-merge";
import { plainText } from "../plain-text";
import type { RigServer } from "../rig-server";
import { Comparison } from "./compare/comparison";
import { CursorSync } from "./cursor-sync";
import { Exporter } from "./export/exporter";
import type { UnfinishedExports } from "./export/unfinished-exports";
import { fileName } from "./file-name";
import { OutputFolder } from "./output-folder";
import { panelHtml } from "./panel-html";
import { PictureEditor } from "./picture-editor";
import { RegionTrials } from "./region-trials";
import type { RigMemory } from "./rig-memory";
import { RigSource } from "./rig-source";

export interface PanelServices {
	readonly extensionUri: Uri;
	readonly server: RigServer;
	readonly memory: RigMemory;
	readonly unfinishedExports: UnfinishedExports;
}

/**
 * The extension's side of one preview. VS Code discards the webview whenever it is hidden, which frees its textures
 * and its worker, so every `ready` message gets all that a new page needs.
 */
export class PreviewPanel {
	onUnlock: (() => void) | undefined;
	private source: RigSource;
	private cursor: CursorSync;
	private editor: PictureEditor;
	private output: OutputFolder | undefined;
	/** What was asked of a page that had not loaded yet. */
	private whenReady: (() => void) | undefined;
	private isReady = false;
	private readonly exporter = new Exporter(
		() => this.source.file,
		() => this.services.unfinishedExports,
	);
	private readonly comparison = new Comparison(
		() => this.source.file,
		() => this.services.server,
		(message) => this.post(message),
	);
	private readonly trials = new RegionTrials(
		() => this.source,
		() => this.services,
		(message) => this.post(message),
	);

	constructor(
		readonly view: WebviewPanel,
		rig: Uri,
		private readonly services: PanelServices,
		/** Null for the editor of a binary's file, which can show no other rig. */
		private isLocked: boolean | null,
	) {
		[this.source, this.cursor, this.editor] = this.connect(rig);
		const bundles = Uri.joinPath(services.extensionUri, "dist", "webview");
		view.webview.options = { enableScripts: true, localResourceRoots: [bundles] };
		view.webview.html = panelHtml(view.webview, bundles);

		createBirpc(this.handlers, {
			on: (answer) => view.webview.onDidReceiveMessage(({ call }) => call && answer(call)),
			post: ({ e, ...reply }) => this.post({ type: "reply", reply, error: e && errorMessage(e) }),
		});

		const onText = (document: TextDocument): void => {
			if (this.source.is(document.uri)) this.refresh();
		};
		const listeners = Disposable.from(
			view.webview.onDidReceiveMessage((message) => this.receive(message)),
			view.onDidChangeViewState(() => {
				this.isReady &&= view.visible;
				if (!view.visible) this.exporter.abandon();
			}),
			services.server.onDidChangeFiles(() => this.post({ type: "changed" })),
			workspace.onDidChangeTextDocument((event) => event.contentChanges.length > 0 && onText(event.document)),
			workspace.onDidOpenTextDocument(onText),
			workspace.onDidCloseTextDocument(onText),
			workspace.onDidRenameFiles(({ files }) => {
				const renamed = files.find(({ oldUri }) => this.source.is(oldUri));
				if (!renamed) return;
				void services.memory.update(renamed.newUri, { trial: services.memory.get(this.source.uri).trial });
				this.show(renamed.newUri);
			}),
		);
		view.onDidDispose(() => {
			this.isReady = false;
			listeners.dispose();
			this.comparison.dispose();
			this.exporter.abandon();
			this.cursor.dispose();
			this.trials.dispose();
		});
	}

	get locked(): boolean {
		return this.isLocked !== false;
	}

	shows(rig: Uri): boolean {
		return this.source.is(rig);
	}

	show(rig: Uri): void {
		if (this.shows(rig)) return;
		this.cursor.dispose();
		[this.source, this.cursor, this.editor] = this.connect(rig);
		this.sendRig();
	}

	goToCursor(): void {
		if (!this.isReady) this.whenReady = () => this.goToCursor();
		else if (this.cursor.isPlaced) this.cursor.update(true);
	}

	play(animation: string): void {
		if (!this.isReady) this.whenReady = () => this.play(animation);
		else this.post({ type: "play", animation });
	}

	showSection(id: string): void {
		if (!this.isReady) this.whenReady = () => this.showSection(id);
		else this.post({ type: "section", id });
	}

	compareWith(source: CompareSource): Promise<void> {
		this.showSection("compare");
		return this.comparison.choose(source);
	}

	showMerge(merge: OpenMerge): void {
		this.showSection("compare");
		this.comparison.follow(merge);
	}

	toggleLock(): void {
		if (this.isLocked === null) return;
		this.isLocked = !this.isLocked;
		this.view.title = titleOf(this.source.uri, this.isLocked);
		this.post({ type: "lock", locked: this.isLocked });
		if (!this.isLocked) this.onUnlock?.();
	}

	async pickAtlas(): Promise<void> {
		if (await this.source.pickAtlas()) this.post({ type: "changed" });
	}

	stepHistory(step: "undo" | "redo"): Promise<void> {
		return this.cursor.whileStill(() => this.editor.stepHistory(step));
	}

	save(): Promise<void> {
		return this.editor.save();
	}

	private readonly handlers: CallHandlers = {
		...this.comparison.handlers,
		settleConflict: (choice) => this.cursor.whileStill(() => this.comparison.handlers.settleConflict(choice)),
		...this.exporter.handlers,
		...this.trials.handlers,
		scene: (selection) => this.source.scene("rigscope/scene", selection),
		sceneDifference: (selection) => this.source.scene("rigscope/sceneDifference", selection),
		problems: () => this.source.problems(),
		played: (params) => this.source.notePlayed(params),
		readArt: ({ uri }) => this.source.readArt(uri),
		reveal: async ({ target, follow }) => {
			// A rig of over 50 MiB has no text that an extension may see.
			await this.cursor.reveal(target, follow, this.view.viewColumn).catch((error) => {
				void window.showInformationMessage(plainText(`Rigscope cannot move the cursor there. ${errorMessage(error)}`));
			});
		},
		createFolder: async ({ suffix }) => {
			this.output = await OutputFolder.create(this.source.file, suffix);
			return this.output !== undefined;
		},
		writeFile: async ({ name, extension, bytes }) => this.output?.write(name, extension, bytes),
		closeFolder: async ({ note }) => {
			this.output?.announce(note);
			this.output = undefined;
		},
		pickAtlas: () => this.pickAtlas(),
		toggleLock: async () => this.toggleLock(),
		edit: (edit) => this.cursor.whileStill(() => this.editor.edit(edit)),
		curves: (query) => this.editor.curves(query),
		openText: () => this.editor.openText(),
		stepHistory: (step) => this.stepHistory(step),
	};

	private connect(rig: Uri): [RigSource, CursorSync, PictureEditor] {
		const { server, memory } = this.services;
		if (this.isLocked !== null) this.view.title = titleOf(rig, this.isLocked);
		return [
			new RigSource(rig, server, memory),
			new CursorSync(rig, server, (message) => this.post(message)),
			new PictureEditor(rig, server, this.view),
		];
	}

	private async receive(message: PanelMessage): Promise<void> {
		switch (message.type) {
			case "ready":
				this.isReady = true;
				this.exporter.abandon();
				this.sendRig();
				this.whenReady?.();
				this.whenReady = undefined;
				return;
			case "saveView":
				return this.services.memory.update(message.uri, { view: message.view });
		}
	}

	private sendRig(): void {
		const { uri } = this.source;
		this.post({ type: "open", uri: uri.toString(), view: this.services.memory.get(uri).view ?? {} });
		this.post({ type: "lock", locked: this.isLocked });
		this.comparison.announce();
		this.trials.announce();
		this.cursor.update(false);
	}

	private refresh(): void {
		this.post({ type: "changed" });
		this.cursor.update(false);
	}

	/** Nothing is sent to a page that is gone or still loading: VS Code would replay it to the next one, out of date. */
	private post(message: HostMessage): void {
		if (this.isReady) void this.view.webview.postMessage(message);
	}
}

/** Brackets mark a locked panel, as they do for VS Code's Markdown preview. */
function titleOf(rig: Uri, locked: boolean): string {
	return `${locked ? "[Preview]" : "Preview"} ${fileName(fileBehind(rig))}`;
}
