import { URI, Utils } from "vscode-uri";

/** Follows a path as a rig or a config writes it: relative or absolute, with either kind of slash. */
export function resolvePath(folder: URI, written: string): URI {
	const [start, path] = startOf(written.replaceAll("\\", "/"), folder);
	// On Windows, neither ".." nor a leading slash leaves the drive or the share.
	const root = windowsRootOf(start);
	const resolved = Utils.resolvePath(start.with({ path: start.path.slice(root.length) || "/" }), path || ".");
	return root ? start.with({ path: root + resolved.path.replace(/\/$/, "") }) : resolved;
}

/** The folder that a path starts from, and the rest of the path. */
function startOf(path: string, folder: URI): [URI, string] {
	const [, drive, onDrive = ""] = /^([a-z]:)(\/.*)/is.exec(path) ?? [];
	if (drive) return [folder.with({ authority: isOnShare(folder) ? "" : folder.authority, path: `/${drive}` }), onDrive];
	const [, server, share, onShare = ""] = /^\/\/([^/]+)(\/[^/]+)(.*)/s.exec(path) ?? [];
	// Windows logs on to any server that a path names, so a file may name only the one that it lies on.
	const isOwnServer = isOnShare(folder) && server?.toLowerCase() === folder.authority.toLowerCase();
	return isOwnServer ? [folder.with({ path: share }), onShare] : [folder, path];
}

/** The path of `uri` below `folder`, with forward slashes: "" for the folder itself, undefined outside it. */
export function pathWithin(folder: URI, uri: URI): string | undefined {
	if (keyOf(folder.with({ path: "/" })) !== keyOf(uri.with({ path: "/" })) || uri.query) return undefined;
	const fold = (name = ""): string => (windowsRootOf(folder) ? name.toLowerCase() : name);
	const folderNames = folder.path.replace(/\/$/, "").split("/");
	const names = uri.path.split("/");
	const isInside = folderNames.every((name, index) => fold(name) === fold(names[index]));
	return isInside ? names.slice(folderNames.length).join("/") : undefined;
}

/** The path from `folder` to `uri`, which may lead up. Undefined when they are on different drives. */
export function pathFrom(folder: URI, uri: URI): string | undefined {
	let up = "";
	for (const above of foldersUpFrom(folder)) {
		const down = pathWithin(above, uri);
		if (down !== undefined) return up + down;
		up += "../";
	}
	return undefined;
}

/** A folder and all those above it, nearest first. */
export function* foldersUpFrom(folder: URI): Generator<URI> {
	for (let at: URI | undefined = folder; at; at = folderAbove(at)) yield at;
}

/** On Windows, none is above a drive or a share. */
export function folderAbove(folder: URI): URI | undefined {
	const above = Utils.dirname(folder);
	return above.path === folder.path || above.path.length < windowsRootOf(folder).length ? undefined : above;
}

/** The path to give to the system. To Windows, a bare "c:" is the working folder on that drive, and not its root. */
export function diskPath({ fsPath }: URI): string {
	return /^[a-z]:$/i.test(fsPath) ? `${fsPath}\\` : fsPath;
}

/** The start of the URI's path that names a drive or a share, as "/c:" or "/art". Empty when it has neither. */
function windowsRootOf(uri: URI): string {
	return (isOnShare(uri) ? /^\/[^/]+/ : /^\/[a-z]:(?=\/|$)/i).exec(uri.path)?.[0] ?? "";
}

/** Whether it is a UNC path, `\\server\share\…`. */
function isOnShare({ scheme, authority }: URI): boolean {
	return scheme === "file" && authority !== "";
}

/** One spelling for each URI: editors differ in what they escape, and in the case of a drive letter. */
export function keyOf(uri: URI | string): string {
	return (typeof uri === "string" ? URI.parse(uri) : uri).toString();
}

/** False for a new document, and for a `git:` URI and its like, where the query names the file whatever the path is. */
export function hasNeighbours({ scheme, query }: URI): boolean {
	return scheme !== "untitled" && query === "";
}
