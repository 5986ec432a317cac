import { JsonDocument } from "../json/json-document";
import { keepShapeOf } from "../json/keep-shape-of";
import type { TextEdit } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";
import { readRig } from "../rig/read-rig";
import type { Origin, Rig } from "../rig/rig";
import { applyEdits, inTextOrder } from "../text/apply-edits";
import { composeEdits } from "../text/compose-edits";

/** A private copy of a rig, for a change that takes several passes. Each pass sees the rig that the last one left. */
export class Draft {
	private current: Rig | undefined;
	private json: JsonDocument;
	private format: FormatVersion | undefined;
	private readonly origin: Origin;
	private readonly passes: (readonly TextEdit[])[] = [];

	constructor(original: Rig) {
		this.current = original;
		this.origin = original.origin;
		this.json = original.json;
	}

	/** After a pass that changed anything, this may cost a scan of the whole text. */
	get rig(): Rig {
		this.current ??= readRig(this.json, this.origin, this.format);
		return this.current;
	}

	/** All the passes so far, as edits to the original. */
	get edits(): readonly TextEdit[] {
		const text = this.json.source.toString();
		// From the last pass back, every step ends in the present text, so no earlier one need be kept.
		return this.passes.reduceRight<TextEdit[]>((later, pass) => composeEdits(pass, later, text), []);
	}

	apply(edits: readonly TextEdit[]): void {
		if (edits.length === 0) return;
		this.json = new JsonDocument(applyEdits(this.json.source.toString(), edits));
		this.passes.push(edits);
		this.current = undefined;
	}

	/** The same for a caller that has done with the rig so far, whose nodes go stale. A few edits then cost no whole scan. */
	amend(edits: readonly TextEdit[]): void {
		const isOwnCopy = this.passes.length > 0;
		if (!isOwnCopy || edits.length === 0 || edits.length > MOST_IN_PLACE) {
			this.apply(edits);
			return;
		}
		for (const edit of inTextOrder(edits).reverse()) this.json.edit(edit);
		this.passes.push(edits);
		this.current = undefined;
	}

	/** From now on the rig is of this format, whatever its header says. */
	readAs(format: FormatVersion): void {
		this.format = format;
		this.current = undefined;
	}
}

/** Each has its section scanned again. */
const MOST_IN_PLACE = 200;

/** The edit gives it a `Listing`, as `amend` does to a draft. */
const specimen = new JsonDocument('{ "skeleton": { "spine": "4.3", "hash": "of a specimen" } }');
const inside = specimen.root.start + 1;
specimen.edit({ start: inside, end: inside, text: " " });
keepShapeOf(specimen);
