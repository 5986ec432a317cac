import {
	commands,
	type TextEditor,
	TextEditorRevealType,
	type Uri,
	ViewColumn,
	type WebviewPanel,
	window,
	workspace,
} from "vscode";
import type { EditingCalls, EditOutcome, KeyCurve } from "../../core/protocol/picture-intents";
import { runEdit } from "../refactor/run-edit";
import type { RigServer } from "../rig-server";

/** Carries a panel's edits into the text of its rig. Edits, undos and saves happen in the order asked. */
export class PictureEditor {
	private lastTask: Promise<unknown> = Promise.resolve();
	private stepsWaiting = 0;

	constructor(
		private readonly rig: Uri,
		private readonly server: RigServer,
		private readonly panel: WebviewPanel,
	) {}

	edit(edit: EditingCalls["edit"]["params"]): Promise<EditOutcome> {
		return this.inTurn(() => this.apply(edit));
	}

	/** Scrolls the text to what changed, and leaves the cursor where it is. */
	private async apply({ version, ...what }: EditingCalls["edit"]["params"]): Promise<EditOutcome> {
		let changed = false;
		const listener = workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
			const range = contentChanges.at(-1)?.range;
			if (!range || !this.isRig(document.uri)) return;
			changed = true;
			this.visibleText()?.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
		});
		try {
			const refused = await runEdit(this.server, { textDocument: { uri: this.rig.toString(), version }, ...what });
			return { changed, ...refused };
		} finally {
			listener.dispose();
		}
	}

	async curves({ version, timeline }: EditingCalls["curves"]["params"]): Promise<readonly KeyCurve[] | null> {
		const textDocument = { uri: this.rig.toString(), version };
		return (await this.server.request("rigscope/curves", { textDocument, timeline })) ?? null;
	}

	async openText(): Promise<void> {
		if (!this.visibleText()) await this.showText(true);
	}

	/** VS Code undoes in whichever editor has the focus, so the text has it until the last of a run of steps. */
	stepHistory(step: "undo" | "redo"): Promise<void> {
		this.stepsWaiting++;
		return this.inTurn(async () => {
			try {
				await this.showText(false);
				const active = window.activeTextEditor?.document.uri;
				if (active && this.isRig(active)) await commands.executeCommand(step === "undo" ? "undo" : "redo");
			} finally {
				if (--this.stepsWaiting === 0) this.panel.reveal();
			}
		});
	}

	async save(): Promise<void> {
		await this.inTurn(async () => workspace.textDocuments.find(({ uri }) => this.isRig(uri))?.save());
	}

	private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
		const result = this.lastTask.then(task, task);
		this.lastTask = result;
		return result;
	}

	private async showText(preserveFocus: boolean): Promise<TextEditor> {
		const beside = this.panel.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
		return window.showTextDocument(this.rig, { viewColumn: this.visibleText()?.viewColumn ?? beside, preserveFocus });
	}

	private visibleText(): TextEditor | undefined {
		return window.visibleTextEditors.find(({ document }) => this.isRig(document.uri));
	}

	private isRig(uri: Uri): boolean {
		return uri.toString() === this.rig.toString();
	}
}
