import { RigDocument } from "../document/rig-document";
import type { TextEdit } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { applyEdits } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";

/** A private copy of a rig, for a change that takes several passes. Each pass sees the rig that the last one left. */
export class Draft {
	private current: Rig | undefined;
	private currentText: string;
	private composed: readonly TextEdit[] = [];

	constructor(original: Rig) {
		this.current = original;
		this.currentText = original.json.source.toString();
	}

	get rig(): Rig {
		this.current ??= new RigDocument(this.currentText).rig;
		return this.current;
	}

	/** All the passes so far, as edits to the original. */
	get edits(): readonly TextEdit[] {
		return this.composed;
	}

	apply(edits: readonly TextEdit[]): void {
		if (edits.length === 0) return;
		this.currentText = applyEdits(this.currentText, edits);
		this.composed = composeEdits(this.composed, edits, this.currentText);
		this.current = undefined;
	}
}
