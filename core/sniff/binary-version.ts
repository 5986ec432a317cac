/** The editor version that a binary skeleton names; null for any other file. */
export function binaryEditorVersion(bytes: Uint8Array): string | null {
	// The version follows a hash, which is 8 bytes from 4.0 on, and a string before.
	return versionAt(bytes, 8) ?? versionAfterString(bytes);
}

/** "4.2" for "4.2.43", and "3.8" for "3.8-from-4.0.62". */
export function formatOfEditor(editorVersion: string): string {
	return editorVersion.split(/[.-]/, 2).join(".");
}

/** Whether a binary that names this version is known for one. */
export function isEditorVersion(text: string): boolean {
	return text.length + 1 < FIRST_PRINTABLE && /^\d\.\d[\w.-]*$/.test(text);
}

function versionAfterString(bytes: Uint8Array): string | null {
	const [first = 0, second = 0] = bytes;
	if (first < FIRST_PRINTABLE) return versionAt(bytes, first || 1);
	// Other tools than the editor write longer hashes. A text file starts the same way, so more must fit.
	const [start, end] = first < 0x80 ? [1, first] : [2, (first & 0x7f) + (second << 7) + 1];
	const version = versionAt(bytes, end);
	const isOneLine = (): boolean => bytes.subarray(start, end).every((byte) => byte >= FIRST_PRINTABLE);
	return version?.startsWith("3.") && isOneLine() ? version : null;
}

/** A short string is one byte, which holds its length plus 1, and then its text. */
function versionAt(bytes: Uint8Array, start: number): string | null {
	const size = bytes[start] ?? 0;
	if (size >= FIRST_PRINTABLE || start + size > bytes.length) return null;
	const text = String.fromCharCode(...bytes.subarray(start + 1, start + size));
	return isEditorVersion(text) ? text : null;
}

const FIRST_PRINTABLE = 0x20;
