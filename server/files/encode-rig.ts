import { binary, formatText, type Origin, RigAnalysis } from "../../core";
import type { Refusal } from "../../core/protocol/intents";
import { refuseTooLarge } from "./memory-limit";

export interface EncodedRig {
	readonly bytes: Uint8Array;
	/** For people: a sentence for each thing that the binary does not hold, and then its pointer. */
	readonly losses: readonly string[];
}

/** A rig's JSON as a binary. While it says the same as the binary that it came from, that is kept byte for byte. */
export function encodeRig(text: string, origin: Origin = {}, original?: Uint8Array): EncodedRig | Refusal {
	const tooLarge = refuseTooLarge("encode", text.length);
	if (tooLarge) return tooLarge;
	if (original && holds(original, text)) return { bytes: original, losses: [] };
	const encoded = binary.encode(new RigAnalysis(text, origin));
	if ("refusal" in encoded) return encoded;
	return { bytes: encoded.bytes, losses: encoded.losses.map(({ message, pointer }) => `${message} ${pointer}`.trim()) };
}

/** White space between tokens does not count, since an editor may tidy it as it saves. */
function holds(bytes: Uint8Array, text: string): boolean {
	const decoded = binary.decode(bytes);
	if ("fault" in decoded) return false;
	if (decoded.text === text) return true;
	// Laying out is slow, and most edits show without it.
	if (decoded.text.replace(/\s+/g, "") !== text.replace(/\s+/g, "")) return false;
	const laidOut = (json: string): string => JSON.stringify(formatText(json.replaceAll("\r", "").trim()));
	return laidOut(decoded.text) === laidOut(text);
}
