import { batch } from "@preact/signals";
import { errorMessage } from "../../../core/base/error-message";
import type { EditOutcome, PictureIntent } from "../../../core/protocol/picture-intents";
import type { Baseline, Editor } from "./editor";

/** Makes the intent, or says why there is none. */
export type IntentMaker = (baseline: Baseline) => PictureIntent | string;

export const NEEDS_ANIMATION = "Pick an animation first: this is written as a key.";

/**
 * An edit that the user is making. It keeps the first baseline that it gets, so a text that changes meanwhile refuses
 * it. A new one cancels the last.
 */
export class PictureEdit {
	private readonly session = this.editor.session;
	private readonly moment: string;
	private baseline: Baseline | undefined;
	private wanted: IntentMaker | undefined;

	constructor(
		private readonly editor: Editor,
		private readonly onCancel?: () => void,
	) {
		editor.cancelEdit();
		editor.current = this;
		this.session.playback.playing.value = false;
		this.moment = this.momentOnShow();
		this.baseline = editor.baseline.value;
		editor.sayRefused(undefined);
	}

	/** Shows the rig as the edit would leave it, as soon as there is a baseline. */
	show(make: IntentMaker): void {
		this.wanted = make;
		this.showWanted();
		if (!this.baseline) void this.editor.pictureCaughtUp().then(() => this.showWanted());
	}

	/** Resolves to whether the text changed. */
	async commit(make: IntentMaker): Promise<boolean> {
		const { editor, session } = this;
		if (!this.end()) return false;
		while (!this.baseline && !editor.baseline.value && !editor.obstacle.value) await editor.pictureCaughtUp();
		if (session.ended.aborted) return false;
		const { changed, refusal } = await this.send(make);
		batch(() => {
			if (!changed) editor.sentVersion.value = null;
			session.pendingEdit.value = undefined;
			editor.sayRefused(refusal);
		});
		return changed;
	}

	cancel(): void {
		if (!this.end()) return;
		if (this.baseline) this.session.pendingEdit.value = undefined;
		this.onCancel?.();
	}

	private showWanted(): void {
		const baseline = this.editor.current === this && this.takeBaseline();
		const intent = baseline && this.wanted?.(baseline);
		if (baseline && typeof intent === "object") this.session.pendingEdit.value = { version: baseline.version, intent };
	}

	private async send(make: IntentMaker): Promise<EditOutcome> {
		const [baseline, obstacle] = [this.takeBaseline(), this.editor.obstacle.value];
		if (!baseline || obstacle) return { changed: false, refusal: obstacle ?? "The playhead has moved on." };
		const [{ version }, intent] = [baseline, make(baseline)];
		if (typeof intent === "string") return { changed: false, refusal: intent };
		this.editor.sentVersion.value = version;
		return this.session
			.call("edit", { version, intent })
			.catch((error) => ({ changed: false, refusal: errorMessage(error) }));
	}

	private takeBaseline(): Baseline | undefined {
		if (this.momentOnShow() === this.moment) this.baseline ??= this.editor.baseline.value;
		return this.baseline;
	}

	private momentOnShow(): string {
		const { animation, time } = this.session.playback;
		return JSON.stringify([animation.value, time.value]);
	}

	/** False when it had ended already. */
	private end(): boolean {
		if (this.editor.current !== this) return false;
		this.editor.current = undefined;
		return true;
	}
}

/** An edit that takes no drag. */
export function makeEdit(editor: Editor, make: IntentMaker): Promise<boolean> {
	return new PictureEdit(editor).commit(make);
}
