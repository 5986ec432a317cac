/** The scheme under which an editor shows a binary skeleton as JSON. */
export const BINARY_SCHEME = "rigscope-skel";

/** What VS Code's `Uri` and the server's `URI` have in common. */
interface UriLike<Self> {
	readonly scheme: string;
	readonly path: string;
	readonly query: string;
	with(change: { scheme?: string; path?: string; query?: string }): Self;
}

/** Whether a game reads a file of this name as a binary skeleton. */
export function isBinaryName(name: string): boolean {
	return /\.skel(?:\.bytes)?$/i.test(name);
}

/**
 * The address of the JSON of a file with a binary's name; any other file's own. The added ".json" keeps an editor from
 * taking it for a binary again, and the query keeps the file's scheme.
 */
export function textUriOf<Uri extends UriLike<Uri>>(file: Uri): Uri {
	if (!isBinaryName(file.path) || file.scheme === BINARY_SCHEME) return file;
	const query = file.scheme === "file" && file.query === "" ? "" : `${file.scheme}:${file.query}`;
	return file.with({ scheme: BINARY_SCHEME, path: `${file.path}.json`, query });
}

/** The inverse of `textUriOf`: where a rig is stored, and so where its art and its config are. */
export function fileBehind<Uri extends UriLike<Uri>>(uri: Uri): Uri {
	if (uri.scheme !== BINARY_SCHEME) return uri;
	const [, scheme = "file", query = ""] = /^([^:]+):(.*)$/s.exec(uri.query) ?? [];
	const stem = uri.path.replace(/\.json$/, "");
	return uri.with({ scheme, path: isBinaryName(stem) ? stem : uri.path, query });
}
