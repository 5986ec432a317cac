import nativePaths from "node:path";
import { URI } from "vscode-uri";
import { diskPath } from "../files/paths";

/** The path that stands for standard input, in arguments and in reports. */
export const STANDARD_INPUT = "-";

/** A file's path from the working folder, with forward slashes on every system. On another drive or share, it is whole. */
export function reportPath(uri: URI, { parse, relative, resolve, sep } = nativePaths): string {
	const [from, to] = [resolve("."), resolve(diskPath(uri))];
	const hasSameRoot = parse(from).root.toLowerCase() === parse(to).root.toLowerCase();
	return (hasSameRoot ? relative(from, to) : to).replaceAll(sep, "/") || ".";
}

/** The inverse of reportPath. Standard input comes out as a file in the working folder, whose config then applies. */
export function uriOfPath(path: string, { resolve, sep } = nativePaths): URI {
	// A long path may come as \\?\C:\… or \\?\UNC\server\…, and Node adds that prefix again by itself.
	const plain = path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\(?=[a-z]:)/i, "");
	return URI.file(resolve(plain).replaceAll(sep, "/"));
}

/** Splits a glob into the folder that it spells out, which may be on another drive or share, and the pattern below it. */
export function splitGlob(glob: string, { sep } = nativePaths): { folder: string; pattern: string } {
	const path = glob.replaceAll(sep, "/");
	const folder = /^[^*?[{(!\\]*\//.exec(path)?.[0] ?? "";
	return { folder, pattern: path.slice(folder.length) };
}

/** An input, as a message names it. */
export function subjectOf(path: string): string {
	return path === STANDARD_INPUT ? "standard input" : reportPath(uriOfPath(path));
}
