import { binary, sniff } from "../../core";
import { isBinaryName } from "../../core/protocol/binary-uri";
import type { Refusal } from "../../core/protocol/intents";
import { decodeText, type TextFile } from "./text-file";

/** What a file holds as text. For a binary skeleton that is its JSON. */
export interface RigText extends TextFile {
	readonly isBinary: boolean;
}

export interface UnreadableBinary extends Refusal {
	/** It may well be whole, but is from a version of Spine whose layout is not known. */
	readonly isOfOtherVersion?: boolean;
}

/** Reads JSON or a binary skeleton. Only a binary is refused: any other bytes give some text. */
export function decodeRig(bytes: Uint8Array, name = ""): RigText | UnreadableBinary {
	return isBinaryRig(bytes, name) ? decodeBinary(bytes) : { ...decodeText(bytes), isBinary: false };
}

export function decodeBinary(bytes: Uint8Array): RigText | UnreadableBinary {
	if (sniff.isLfsPointer(bytes)) return { refusal: `This file ${sniff.IS_LFS_POINTER}.` };
	const decoded = binary.decode(bytes);
	if ("text" in decoded) return { text: decoded.text, encoding: "utf-8", isBinary: true };
	const { message, position } = decoded.fault;
	return { refusal: message, isOfOtherVersion: position === 0 && sniff.binaryEditorVersion(bytes) !== null };
}

/** By content, since JSON gets saved as `.skel` too. The name only decides for a binary that has lost its start, or all. */
export function isBinaryRig(bytes: Uint8Array, name = ""): boolean {
	if (sniff.binaryEditorVersion(bytes) !== null) return true;
	if (!isBinaryName(name)) return false;
	if (bytes.length === 0 || sniff.isLfsPointer(bytes)) return true;
	const { text, encoding } = decodeText(bytes);
	return encoding !== "wide" && NOT_TEXT.test(text) && !sniff.isSkeleton(text);
}

/** A control character that is no white space, or a byte that is not UTF-8. */
const NOT_TEXT = /[^\s\P{Cc}]|\uFFFD/u;
