import type { URI } from "vscode-uri";
import type { FileSystem } from "./file-system";

/** One file system for `file:` URIs, and another for all the rest. */
export function byScheme(local: FileSystem, other: FileSystem): FileSystem {
	const of = (uri: URI): FileSystem => (uri.scheme === "file" ? local : other);
	return {
		read: (file, length) => of(file).read(file, length),
		list: (folder) => of(folder).list(folder),
		stat: (path) => of(path).stat(path),
	};
}
