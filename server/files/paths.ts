import { URI, Utils } from "vscode-uri";

/** Follows a path as a rig or a config writes it: relative or absolute, with either kind of slash. */
export function resolvePath(folder: URI, written: string): URI {
	const path = written.replaceAll("\\", "/");
	return Utils.resolvePath(folder, /^[a-z]:\//i.test(path) ? `/${path}` : path);
}

/** The path of `uri` below `folder`, with forward slashes: "" for the folder itself, undefined outside it. */
export function pathWithin(folder: URI, uri: URI): string | undefined {
	const base = keyOf(folder).replace(/\/?$/, "/");
	const key = `${keyOf(uri)}/`;
	return key.startsWith(base) ? decodeURIComponent(key.slice(base.length, -1)) : undefined;
}

/** A folder and all those above it, nearest first. */
export function* foldersUpFrom(folder: URI): Generator<URI> {
	for (let at = folder; ; at = Utils.dirname(at)) {
		yield at;
		if (Utils.dirname(at).path === at.path) return;
	}
}

/** One spelling for each URI: editors differ in what they escape, and in the case of a drive letter. */
export function keyOf(uri: URI | string): string {
	return (typeof uri === "string" ? URI.parse(uri) : uri).toString();
}

/** False for a new document, and for a `git:` URI and its like, where the query names the file whatever the path is. */
export function hasNeighbours({ scheme, query }: URI): boolean {
	return scheme !== "untitled" && query === "";
}
