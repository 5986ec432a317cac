/** One step of an RFC 6901 pointer. */
export function escapeSegment(name: string): string {
	return name.replaceAll("~", "~0").replaceAll("/", "~1");
}

/** The RFC 6901 pointer that leads through these names. */
export function pointerOf(path: readonly string[]): string {
	return path.map((name) => `/${escapeSegment(name)}`).join("");
}

/** The names and indices that an RFC 6901 pointer leads through. */
export function pointerSegments(pointer: string): string[] {
	return pointer
		.split("/")
		.slice(1)
		.map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}
