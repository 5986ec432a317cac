import type { ImageRequest, RegionImages } from "../atlas/region-image";
import { RigDocument } from "../document/rig-document";
import type { Refusal } from "../protocol/intents";
import type { Origin } from "../rig/rig";
import { applyEdits } from "../text/apply-edits";
import { refuseUnknownField } from "./read-intent";
import { imagesNeeded, refactor } from "./refactor";

/** For scripts: the text once the intents are carried out in turn, or why one of them is refused. */
export function applyIntents(
	original: string,
	intents: readonly unknown[],
	readImages?: (request: ImageRequest) => RegionImages,
	origin?: Origin,
): EditedText | Refusal {
	const work = applyIntentsInSteps(original, intents, origin);
	let step = work.next();
	while (!step.done) step = work.next(readImages?.(step.value));
	return step.value;
}

/** The same, for a caller that must wait for images. It yields what it needs, and goes on when given that. */
export function* applyIntentsInSteps(
	original: string,
	intents: readonly unknown[],
	origin?: Origin,
): Generator<ImageRequest, EditedText | Refusal, RegionImages | undefined> {
	let text = original;
	const sideEffects: string[] = [];
	for (const [index, intent] of intents.entries()) {
		const { rig } = new RigDocument(text, origin);
		const request = imagesNeeded(rig, intent);
		const result = refuseUnknownField(intent) ?? refactor(rig, intent, request && (yield request));
		if ("refusal" in result) return intents.length > 1 ? { refusal: `Intent ${index + 1}: ${result.refusal}` } : result;
		text = applyEdits(text, result.edits);
		sideEffects.push(...result.sideEffects);
	}
	return { text, sideEffects };
}

export interface EditedText {
	readonly text: string;
	readonly sideEffects: readonly string[];
}
