import { RigDocument } from "../document/rig-document";
import type { Refusal } from "../protocol/intents";
import { applyEdits } from "../text/apply-edits";
import { refuseUnknownField } from "./read-intent";
import { refactor } from "./refactor";

/** For scripts: the text once the intents are carried out in turn, or why one of them is refused. */
export function applyIntents(original: string, intents: readonly unknown[]): EditedText | Refusal {
	let text = original;
	const sideEffects: string[] = [];
	for (const [index, intent] of intents.entries()) {
		const result = refuseUnknownField(intent) ?? refactor(new RigDocument(text).rig, intent);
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
