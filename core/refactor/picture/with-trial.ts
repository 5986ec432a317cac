import { RigDocument } from "../../document/rig-document";
import type { Trial } from "../../protocol/picture-intents";
import { applyEdits } from "../../text/apply-edits";
import { editPicture } from "./edit-picture";

/** A copy of the document with a trial's edit made; or the document itself, when that has lapsed or is refused. */
export function withTrial(document: RigDocument, version: number | null, trial: Trial | undefined): RigDocument {
	if (!trial || trial.version !== version || document.json.errors.length > 0) return document;
	const result = editPicture(document.rig, trial.intent);
	return "refusal" in result ? document : new RigDocument(applyEdits(document.source.toString(), result.edits));
}
