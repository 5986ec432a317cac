import { JsonDocument } from "../json/json-document";
import type { TextEdit } from "../protocol/problem";
import { keepsVersion } from "../rig/keeps-version";
import { readRig } from "../rig/read-rig";
import type { Origin, Rig } from "../rig/rig";
import { updateAfter } from "../rig/update-rig";
import type { SourceText } from "../text/source-text";

/** A skeleton file that is being edited. Its rig is read when asked for, and only as far as an edit has changed it. */
export class RigDocument {
	readonly json: JsonDocument;
	private readonly origin: Origin;
	private current: Rig | undefined = undefined;
	/** Since the rig was last asked for. */
	private isEdited = false;

	constructor(text: string, { isBinary }: Origin = {}) {
		this.json = new JsonDocument(text);
		this.origin = { isBinary };
	}

	get source(): SourceText {
		return this.json.source;
	}

	/** Good until the next edit. */
	get rig(): Rig {
		if (this.isEdited && this.current && !keepsVersion(this.current)) this.current = undefined;
		this.isEdited = false;
		this.current ??= readRig(this.json, this.origin);
		return this.current;
	}

	edit(edit: TextEdit): void {
		const old = this.current;
		const update = old && updateAfter(edit, old);
		const section = this.json.edit(edit);
		this.current = section && update?.(section);
		this.isEdited = true;
		// A finding that is kept holds the setup of its time, whose results would hold older findings, back to the first edit.
		if (old?.bones !== this.current?.bones) old?.bones.forgetMemos();
	}
}
