import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { sniff, type TextEncoding } from "../../core";

/** A file's text, which never starts with a byte order mark, and how it was stored. */
export interface TextFile {
	readonly text: string;
	readonly encoding: TextEncoding;
}

/** Reads bytes as the web's standard does: as their byte order mark says, or else as UTF-8. */
export function decodeText(bytes: Uint8Array): TextFile {
	const text = legacyHookDecode(bytes);
	return { text, encoding: encodingOf(bytes, text) };
}

function encodingOf(bytes: Uint8Array, text: string): TextEncoding {
	if (sniff.isWideText(text)) return "wide";
	const mark = getBOMEncoding(bytes);
	if ((mark ?? "utf-8") === "utf-8" && text.includes("\uFFFD") && !isUtf8(bytes)) return "not-utf-8";
	return mark ? `${mark}-bom` : "utf-8";
}

/** A bad byte is decoded as U+FFFD, but a sound file may hold that character too. */
function isUtf8(bytes: Uint8Array): boolean {
	try {
		new TextDecoder("utf-8", { fatal: true }).decode(bytes);
		return true;
	} catch {
		return false;
	}
}
