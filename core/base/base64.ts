// Node and browsers both have these, but the language itself does not.
declare function btoa(binary: string): string;
declare function atob(base64: string): string;

/** How bytes cross LSP, which carries only JSON. */
export function toBase64(bytes: Uint8Array): string {
	let binary = "";
	for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
		binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + MOST_ARGUMENTS));
	}
	return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array {
	const binary = atob(base64);
	const bytes = new Uint8Array(binary.length);
	for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
	return bytes;
}

const MOST_ARGUMENTS = 8192;
