import { batch } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { EditOutcome, PictureIntent } from "../../core/protocol/picture-intents";
import { callHost } from "../host";
import { reportFailure, setNotice } from "../state/notices";
import { rigUri } from "../state/rig";
import { animation, playing, time } from "../state/selection";
import { type Footing, footing, obstacle, pictureCaughtUp, spentVersion } from "./footing";
import { trial } from "./mode";

/** Makes the intent, or says why there is none. */
export type IntentMaker = (footing: Footing) => PictureIntent | string;

/**
 * An edit that the user is making. It keeps the first footing that it gets, so a text that changes meanwhile refuses
 * it. There is one at a time: a new one cancels the last.
 */
export class PendingEdit {
	static #current: PendingEdit | undefined;
	readonly #rig = rigUri.value;
	readonly #moment: string;
	#footing: Footing | undefined;
	#wanted: IntentMaker | undefined;
	#isOver = false;

	constructor(private readonly onCancel?: () => void) {
		PendingEdit.cancelCurrent();
		PendingEdit.#current = this;
		playing.value = false;
		this.#moment = momentOnShow();
		this.#footing = footing.value;
		sayRefused(undefined);
	}

	/** True when there was one. */
	static cancelCurrent(): boolean {
		const current = PendingEdit.#current;
		current?.cancel();
		return current !== undefined;
	}

	/** Shows the rig as the edit would leave it, as soon as there is a footing. */
	show(make: IntentMaker): void {
		this.#wanted = make;
		this.#showWanted();
		if (!this.#footing) void pictureCaughtUp().then(() => this.#showWanted());
	}

	/** Resolves to whether the text changed. */
	async commit(make: IntentMaker): Promise<boolean> {
		if (!this.#end()) return false;
		while (!this.#footing && !footing.value && obstacle.value === undefined) await pictureCaughtUp();
		if (rigUri.value !== this.#rig) return false;
		this.#footing ??= this.#laterFooting();
		const { changed, refusal } = await send(this.#footing, make);
		batch(() => {
			if (!changed) spentVersion.value = null;
			trial.value = null;
			sayRefused(refusal);
		});
		return changed;
	}

	cancel(): void {
		if (!this.#end()) return;
		if (this.#footing) trial.value = null;
		this.onCancel?.();
	}

	#showWanted(): void {
		if (this.#isOver) return;
		this.#footing ??= this.#laterFooting();
		const intent = this.#footing && this.#wanted?.(this.#footing);
		if (this.#footing && typeof intent === "object") trial.value = { version: this.#footing.version, intent };
	}

	#laterFooting(): Footing | undefined {
		return momentOnShow() === this.#moment ? footing.value : undefined;
	}

	/** False when it had ended already. */
	#end(): boolean {
		if (this.#isOver) return false;
		this.#isOver = true;
		PendingEdit.#current = undefined;
		return true;
	}
}

/** An edit that takes no drag. */
export function makeEdit(make: IntentMaker): Promise<boolean> {
	return new PendingEdit().commit(make);
}

export function sayRefused(reason: string | undefined): void {
	if (reason === undefined) setNotice("edit", null);
	else reportFailure("edit", `Not edited. ${reason}`);
}

async function send(base: Footing | undefined, make: IntentMaker): Promise<EditOutcome> {
	if (!base || obstacle.value) return { changed: false, refusal: obstacle.value ?? "The playhead has moved on." };
	const intent = make(base);
	if (typeof intent === "string") return { changed: false, refusal: intent };
	spentVersion.value = base.version;
	return callHost("edit", { version: base.version, intent }).catch((error) => ({
		changed: false,
		refusal: errorMessage(error),
	}));
}

function momentOnShow(): string {
	return JSON.stringify([animation.value, time.value]);
}
