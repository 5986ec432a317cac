import type { Trial } from "../protocol/picture-intents";
import type { TextEdit } from "../protocol/problem";
import { editPicture } from "../refactor/picture/edit-picture";
import type { Rig } from "../rig/rig";

/** The edits that a trial would make in the document at `version`: none when it has lapsed or is refused. */
export function trialEdits(rig: Rig, version: number | null, trial: Trial | undefined): readonly TextEdit[] {
	if (!trial || trial.version !== version || rig.json.errors.length > 0) return [];
	const result = editPicture(rig, trial.intent);
	return "refusal" in result ? [] : result.edits;
}
