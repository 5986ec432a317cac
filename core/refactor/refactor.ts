import type { ImageRequest, RegionImages } from "../atlas/region-image";
import type { IntentResult } from "../protocol/intents";
import type { VersionedIntent } from "../protocol/picture-intents";
import type { TextEdit } from "../protocol/problem";
import { NEWEST_VERSION, OLDEST_VERSION } from "../protocol/version";
import { isUnsupported } from "../rig/header";
import type { Rig } from "../rig/rig";
import { fixFirst, repeatInTheWay } from "./broken-at";
import { checkEdits } from "./check-edits";
import { readIntent } from "./read-intent";
import { runAtOnce, type Staged } from "./staged";

/** The text edits that do what an intent asks, or the reason why there are none. The rig is left as it is. */
export function refactor(rig: Rig, intent: unknown, images?: RegionImages): IntentResult {
	return runAtOnce(refactorInStages(rig, intent, images));
}

export function* refactorInStages(rig: Rig, intent: unknown, images?: RegionImages): Staged<IntentResult> {
	const result = yield* plan(rig, intent, images);
	if ("refusal" in result || result.edits.length === 0) return result;
	yield;
	return repeatInTheWay(rig, result.edits) ?? (yield* checkEdits(rig, result));
}

/** The images to read before an intent is carried out. Most need none. */
export function imagesNeeded(rig: Rig, intent: unknown): ImageRequest | undefined {
	const read = readIntent(intent);
	return "refusal" in read ? undefined : read.refactoring.imagesNeeded?.(rig, read.fields);
}

/**
 * What a drag that is still going on would change in the document at `version`: nothing when it is refused, or was made
 * for another version. These edits are only shown, and the scene checks them itself.
 */
export function previewEdits(rig: Rig, version: number | null, drag: VersionedIntent | undefined): readonly TextEdit[] {
	if (!drag || drag.version !== version) return [];
	const result = runAtOnce(plan(rig, drag.intent));
	return "refusal" in result ? [] : result.edits;
}

function* plan(rig: Rig, intent: unknown, images?: RegionImages): Staged<IntentResult> {
	const read = readIntent(intent);
	if ("refusal" in read) return read;
	const [fault] = rig.json.errors;
	if (fault) return fixFirst(rig, fault, fault.message);
	const { basis, old } = rig.header;
	if (isUnsupported(rig.header) && !(old && read.refactoring.takesOldVersions)) {
		return {
			refusal: `Rigscope edits Spine ${OLDEST_VERSION} to ${NEWEST_VERSION}, and this file is ${basis === "too-old" ? "older" : "newer"}.${old ? " Upgrade it first." : ""}`,
		};
	}
	const planned = read.refactoring.plan(rig, read.fields, images);
	return "next" in planned ? yield* planned : planned;
}
