import {
	Disposable,
	languages,
	type Position,
	Selection,
	type TextDocument,
	type TextEditor,
	TextEditorRevealType,
	type Uri,
	ViewColumn,
	window,
	workspace,
} from "vscode";
import { latestOnly } from "../../core/base/latest-only";
import type { HostMessage } from "../../core/protocol/panel-messages";
import type { RevealTarget, Subject } from "../../core/protocol/subject";
import type { RigServer } from "../rig-server";

/** Tells a panel what the cursor in its rig is on, and moves the cursor for the panel. */
export class CursorSync {
	private readonly listeners: Disposable;
	private lastEditor: TextEditor | undefined;
	/** Where the panel last put the cursor, which is no reason to move the playhead. */
	private revealed: Position | undefined;
	private versionAtLastMove: number | undefined;
	private moved = false;
	/** How many of the panel's edits and undos are under way. */
	private holds = 0;
	private disposed = false;

	constructor(
		private readonly rig: Uri,
		private readonly server: RigServer,
		private readonly post: (message: HostMessage) => void,
	) {
		this.listeners = Disposable.from(
			window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
				if (!this.shows(textEditor)) return;
				this.lastEditor = textEditor;
				// VS Code gives no kind to an undo, nor to the cursor that it restores when a tab is shown again.
				const { version } = textEditor.document;
				const isRestored = kind === undefined && version === (this.versionAtLastMove ?? version);
				this.versionAtLastMove = version;
				if (this.revealed?.isEqual(textEditor.selection.active)) return;
				this.revealed = undefined;
				// An edit elsewhere, or a reload from disk, shifts the cursors of editors that nobody is in.
				this.update(textEditor === window.activeTextEditor && this.holds === 0 && !isRestored);
			}),
			languages.registerHoverProvider(["spine-json", "json", "jsonc"], {
				provideHover: (document, position) => void this.hover(document, position),
			}),
			workspace.onDidChangeConfiguration((event) => {
				if (event.affectsConfiguration("rigscope.preview.followCursor")) this.update(true);
			}),
		);
	}

	/** With `moved`, the playhead goes to the cursor; without, only the marks are brought up to date. */
	update(moved: boolean): void {
		this.moved ||= moved;
		this.locate();
	}

	/** Runs something that shifts the cursor on the panel's behalf, which the playhead must not follow. */
	whileStill<Result>(action: () => Promise<Result>): Promise<Result> {
		this.holds++;
		return action().finally(() => {
			this.holds--;
			// VS Code may tell of the shift only later.
			this.versionAtLastMove = this.editor()?.document.version;
		});
	}

	/** A cursor that was never placed says nothing about what the user wants to see. */
	get isPlaced(): boolean {
		const cursor = this.editor()?.selection.active;
		return cursor !== undefined && (cursor.line > 0 || cursor.character > 0);
	}

	/** Shows the text if it is not on show, and leaves the focus in the panel, whose column is `panelColumn`. */
	async reveal(target: RevealTarget, follow: boolean, panelColumn: ViewColumn | undefined): Promise<void> {
		const viewColumn = panelColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
		const editor = this.editor() ?? (await window.showTextDocument(this.rig, { viewColumn, preserveFocus: true }));
		const textDocument = { uri: this.rig.toString(), version: editor.document.version };
		const range = await this.server.request("rigscope/reveal", { textDocument, target });
		if (!range) return;
		const { line, character } = range.start;
		const selection = new Selection(line, character, line, character);
		this.revealed = selection.active;
		this.lastEditor = editor;
		editor.selection = selection;
		editor.revealRange(selection, TextEditorRevealType.InCenterIfOutsideViewport);
		this.update(follow);
	}

	dispose(): void {
		this.listeners.dispose();
		this.disposed = true;
	}

	private readonly locate = latestOnly(async () => {
		// A text that another tab covers still has its cursor.
		const editor = this.editor() ?? (this.lastEditor?.document.isClosed ? undefined : this.lastEditor);
		this.lastEditor = editor;
		const follows = editor && workspace.getConfiguration("rigscope.preview", this.rig).get("followCursor");
		const { moved } = this;
		this.moved = false;
		const subject = follows ? await this.subjectAt(editor.document, editor.selection.active) : null;
		if (subject === undefined) this.moved ||= moved;
		else if (!this.disposed) this.post({ type: "subject", subject, moved });
	});

	private async hover(document: TextDocument, position: Position): Promise<void> {
		if (document.uri.toString() !== this.rig.toString()) return;
		const subject = await this.subjectAt(document, position);
		if (subject !== undefined && !this.disposed) this.post({ type: "hover", subject });
	}

	private subjectAt({ version }: TextDocument, { line, character }: Position): Promise<Subject | null | undefined> {
		const params = { textDocument: { uri: this.rig.toString(), version }, position: { line, character } };
		// A server that fails is reported through the scene, which the panel asks for too.
		return this.server.request("rigscope/locate", params).catch(() => null);
	}

	private editor(): TextEditor | undefined {
		const editors = window.visibleTextEditors.filter((editor) => this.shows(editor));
		return (
			editors.find((editor) => editor === window.activeTextEditor) ??
			editors.find((editor) => editor === this.lastEditor) ??
			editors[0]
		);
	}

	private shows(editor: TextEditor): boolean {
		return editor.document.uri.toString() === this.rig.toString();
	}
}
