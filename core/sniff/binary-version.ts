import { NEWEST_VERSION, RUNTIME_VERSIONS, type RuntimeVersion } from "../protocol/version";

/** The runtime that reads a binary skeleton, or for people, why none does. */
export function sniffBinary(bytes: Uint8Array): { readonly version: RuntimeVersion } | { readonly refusal: string } {
	const written = binaryEditorVersion(bytes);
	if (written === null) {
		return { refusal: "This is not a Spine binary skeleton, or its start is damaged: it names no Spine version." };
	}
	const version = RUNTIME_VERSIONS.find((known) => known === written.split(/[.-]/, 2).join("."));
	if (version) return { version };
	const advice = Number.parseInt(written, 10) < 4 ? " Export it as JSON, or from a newer editor." : "";
	return {
		refusal: `This binary skeleton is from Spine ${written}; Rigscope reads those from ${RUNTIME_VERSIONS[0]} to ${NEWEST_VERSION}.${advice}`,
	};
}

/** The editor version that a binary skeleton names; null for any other file. */
export function binaryEditorVersion(bytes: Uint8Array): string | null {
	// The version follows a hash, which is 8 bytes from 4.0 on, and a string before.
	const hashSize = bytes[0] || 1;
	return versionAt(bytes, 8) ?? (hashSize < FIRST_PRINTABLE ? versionAt(bytes, hashSize) : null);
}

/** A short string is one byte, which holds its length plus 1, and then its text. */
function versionAt(bytes: Uint8Array, start: number): string | null {
	const size = bytes[start] ?? 0;
	if (size >= FIRST_PRINTABLE || start + size > bytes.length) return null;
	const text = String.fromCharCode(...bytes.subarray(start + 1, start + size));
	return /^\d\.\d[\w.-]*$/.test(text) ? text : null;
}

const FIRST_PRINTABLE = 0x20;
