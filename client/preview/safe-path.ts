const LONGEST_SEGMENT = 60;

/** A name from a rig as path segments that stay inside their folder, and that every system can store. */
export function safePath(name: string): string[] {
	const segments = name
		.split(/[/\\]/)
		.filter((segment) => segment !== "")
		.map((segment) =>
			[...segment]
				.slice(0, LONGEST_SEGMENT)
				.join("")
				.replace(/[\p{Cc}<>:"|?*]/gu, "_")
				// Windows drops a dot or a space at the end, and this also disarms "." and "..".
				.replace(/[. ]$/, "_")
				.replace(/^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$&_"),
		);
	return segments.length > 0 ? segments : ["_"];
}

/** `taken` is in lower case, since many file systems do not tell the cases apart. */
export function freeName(stem: string, ending: string, taken: ReadonlySet<string>): string {
	let name = stem + ending;
	for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}${ending}`;
	return name;
}

/** Leaves room for a frame's number and an extension within what `safePath` allows. */
const LONGEST_STEM = 40;

/** For each name from a rig, a file name of its own that leads into no other folder and hides no file. */
export function fileStems(names: readonly string[]): string[] {
	const taken = new Set<string>();
	return names.map((name) => {
		const flat = [...safePath(name).join("-").normalize()].slice(0, LONGEST_STEM).join("");
		const stem = freeName(safePath(flat.replace(/^\./, "_")).join(""), "", taken);
		taken.add(stem.toLowerCase());
		return stem;
	});
}
