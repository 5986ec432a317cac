import { RigDocument } from "../document/rig-document";
import type { TextEdit } from "../protocol/problem";
import type { Origin, Rig } from "../rig/rig";
import { applyEdits } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";

/** A private copy of a rig, for a change that takes several passes. Each pass sees the rig that the last one left. */
export class Draft {
	private current: Rig | undefined;
	private text: string;
	private readonly origin: Origin;
	private readonly passes: (readonly TextEdit[])[] = [];

	constructor(original: Rig) {
		this.current = original;
		this.origin = original.origin;
		this.text = original.json.source.toString();
	}

	/** After a pass that changed anything, this costs a scan of the whole text. */
	get rig(): Rig {
		this.current ??= new RigDocument(this.text, this.origin).rig;
		return this.current;
	}

	/** All the passes so far, as edits to the original. */
	get edits(): readonly TextEdit[] {
		// From the last pass back, every step ends in the present text, so no earlier one need be kept.
		return this.passes.reduceRight<TextEdit[]>((later, pass) => composeEdits(pass, later, this.text), []);
	}

	apply(edits: readonly TextEdit[]): void {
		if (edits.length === 0) return;
		this.text = applyEdits(this.text, edits);
		this.passes.push(edits);
		this.current = undefined;
	}
}
