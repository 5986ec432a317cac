import type { URI } from "vscode-uri";
import type { bundles } from "../../core";
import { FileError, type FileSystem } from "./file-system";
import { pathWithin } from "./paths";

/** A zip as a folder at `top`. No other path leads anywhere, so a rig in it cannot name a file outside. */
export function bundleFileSystem(bundle: bundles.Bundle, top: URI): FileSystem {
	const at = (uri: URI): ReturnType<typeof bundle.at> => {
		const path = pathWithin(top, uri);
		return path === undefined ? undefined : bundle.at(path);
	};
	const kindOf = (entry: object): "file" | "folder" => (entry instanceof Uint8Array ? "file" : "folder");
	return {
		async read(file, length = Infinity): Promise<Uint8Array | undefined> {
			const entry = at(file);
			if (entry && !(entry instanceof Uint8Array)) throw new FileError(file, "it is a folder");
			return length < 0 ? entry?.subarray(length) : entry?.subarray(0, length);
		},
		list: async (folder) => {
			const entry = at(folder);
			if (!entry || entry instanceof Uint8Array) return undefined;
			return Array.from(entry, ([name, inner]) => ({ name, kind: kindOf(inner) })).sort((a, b) =>
				a.name < b.name ? -1 : 1,
			);
		},
		stat: async (path) => {
			const entry = at(path);
			return entry && { kind: kindOf(entry), target: path, stamp: "" };
		},
	};
}
