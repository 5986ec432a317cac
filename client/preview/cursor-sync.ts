import { Disposable, type TextEditor, type Uri, window, workspace } from "vscode";
import { latestOnly } from "../../core/protocol/latest-only";
import type { HostMessage } from "../../core/protocol/panel-messages";
import type { RigServer } from "../rig-server";

/** Tells a panel what the cursor in its rig is on. */
export class CursorSync {
	private readonly listeners: Disposable;
	private lastEditor: TextEditor | undefined;
	private moved = false;
	private disposed = false;

	constructor(
		private readonly rig: Uri,
		private readonly server: RigServer,
		private readonly post: (message: HostMessage) => void,
	) {
		this.listeners = Disposable.from(
			window.onDidChangeTextEditorSelection(({ textEditor }) => {
				if (!this.shows(textEditor)) return;
				this.lastEditor = textEditor;
				// An edit elsewhere, or a reload from disk, shifts the cursors of editors that nobody is in.
				this.update(textEditor === window.activeTextEditor);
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

	/** A cursor that was never placed says nothing about what the user wants to see. */
	get isPlaced(): boolean {
		const cursor = this.editor()?.selection.active;
		return cursor !== undefined && (cursor.line > 0 || cursor.character > 0);
	}

	dispose(): void {
		this.listeners.dispose();
		this.disposed = true;
	}

	private readonly locate = latestOnly(async () => {
		const editor = this.editor();
		if (!editor || !workspace.getConfiguration("rigscope.preview", this.rig).get("followCursor")) return;
		const { moved } = this;
		this.moved = false;
		const { line, character } = editor.selection.active;
		const textDocument = { uri: this.rig.toString(), version: editor.document.version };
		// A server that fails is reported through the scene, which the panel asks for too.
		const subject = await this.server
			.request("rigscope/locate", { textDocument, position: { line, character } })
			.catch(() => null);
		if (subject === undefined) this.moved ||= moved;
		else if (!this.disposed) this.post({ type: "subject", subject, moved });
	});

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
