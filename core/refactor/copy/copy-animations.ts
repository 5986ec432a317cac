import type { PasteFields } from "../../protocol/copying";
import type { Refusal } from "../../protocol/intents";
import type { Origin } from "../../rig/rig";
import { applyIntents, type EditedText } from "../apply-intents";
import { clipOfText } from "./clip";

/** For scripts: the target's text with keys of the source in it, or which of the two is in the way and why. */
export function copyAnimations(
	source: string,
	target: string,
	fields: Omit<PasteFields, "source" | "sourceIsBinary">,
	origins: { readonly source?: Origin; readonly target?: Origin } = {},
): EditedText | (Refusal & { readonly side: "source" | "target" }) {
	const clip = clipOfText(source, fields, origins.source);
	if ("refusal" in clip) return { ...clip, side: "source" };
	const result = applyIntents(target, [{ ...fields, ...clip }], undefined, origins.target);
	return "refusal" in result ? { ...result, side: "target" } : result;
}
