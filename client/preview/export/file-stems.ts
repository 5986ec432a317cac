import { freeName, safePath } from "../safe-path";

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
