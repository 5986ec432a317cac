import type { Span } from "../protocol/problem";
import { IS_LFS_POINTER, isLfsPointer } from "../sniff/lfs-pointer";
import { isWideText } from "../sniff/text-encoding";
import type { Atlas } from "./atlas";

/** An accident to the file as a whole, beside which the faults of its lines mean nothing. */
export interface Damage {
	readonly at: Span;
	/** Follows "The atlas". */
	readonly cause: string;
}

export function damageOf({ text, regions }: Atlas): Damage | undefined {
	// Its zeros come from its encoding, which has a rule of its own.
	if (isWideText(text)) return undefined;
	const whole = { start: 0, end: Math.min(text.length, 1) };
	if (isLfsPointer(text)) return { at: whole, cause: IS_LFS_POINTER };
	for (const [sign, cause] of SIGNS) {
		const found = sign.exec(text);
		if (found) return { at: { start: found.index, end: found.index + found[0].length }, cause };
	}
	if (text.trim() === "") return { at: whole, cause: "is empty. Export it again" };
	return regions.size === 0 ? { at: whole, cause: "has no regions. It may have been cut short" } : undefined;
}

/** Other engines use the same extension: Defold for a list of images, Laya for JSON, and some for XML or binary data. */
export function isForeignAtlas(text: string): boolean {
	if (MERGE_MARKER.test(text) || WEB_PAGE.test(text)) return DEFOLD_FIELD.test(text);
	// A crash while saving leaves zeros up to the end. Binary data has other bytes after its zeros.
	return /^\s*[{<]/.test(text) || DEFOLD_FIELD.test(text) || /\0[^\0]/.test(text);
}

const DEFOLD_FIELD = /^(?:(?:images|animations) ?\{|extrude_borders:)/m;
const MERGE_MARKER = /^(?:<{7}|>{7})(?= |$)/m;
const WEB_PAGE = /^\s*<(?:!doctype )?html/i;

const SIGNS: readonly (readonly [RegExp, string])[] = [
	[MERGE_MARKER, "has an unresolved merge conflict. Keep one side, or export it again"],
	[WEB_PAGE, "is a web page, saved in place of the file. Download it again"],
	[/\0/, "ends in zero bytes, as after a crash while saving. Export it again"],
];
