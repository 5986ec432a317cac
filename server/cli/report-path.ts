import { relative, resolve, sep } from "node:path";
import { URI } from "vscode-uri";

/** The path that stands for standard input, in arguments and in reports. */
export const STANDARD_INPUT = "-";

/** A file's path from the working folder, with forward slashes on every system. */
export function reportPath(uri: URI): string {
	return relative(process.cwd(), uri.fsPath).replaceAll(sep, "/") || ".";
}

/** The inverse of reportPath. Standard input comes out as a file in the working folder, whose config then applies. */
export function uriOfPath(path: string): URI {
	return URI.file(resolve(path));
}

/** An input, as a message names it. */
export function subjectOf(path: string): string {
	return path === STANDARD_INPUT ? "standard input" : reportPath(uriOfPath(path));
}
