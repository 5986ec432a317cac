import { readlinkSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isBinaryName } from "../../core/protocol/binary-uri";
import { FileError } from "../files/file-system";
import { reasonOf } from "../files/node-file-system";
import { replaceFile } from "../files/replace-file";
import type { TextFile } from "../files/text-file";
import { CommandError } from "./command-error";
import { subjectOf, uriOfPath } from "./report-path";

/** Writes to where `-o` says. A file is replaced, and a stream such as /dev/stdout is added to. */
export async function writeOutput(path: string, content: Uint8Array): Promise<void> {
	const descriptor = descriptorOf(path);
	if (descriptor === undefined) return replaceFile(uriOfPath(path), content);
	try {
		const stream = [undefined, process.stdout, process.stderr][descriptor];
		if (stream) stream.write(content);
		else writeFileSync(descriptor, content);
	} catch (error) {
		throw new FileError(uriOfPath(path), `cannot be written: ${reasonOf(error)}`);
	}
}

/** Throws when the output's name promises another kind of file. Call it before the work, so that none is wasted. */
export function requirePngOutput(path: string): void {
	if (descriptorOf(path) === undefined && !/\.png$/i.test(path)) {
		throw new CommandError(`the output is a PNG, so its name must end in .png: ${path}`);
	}
}

/** Whether a game would read the output as a binary skeleton, by its name or by that of what it links to. */
export function isBinaryOutput(path: string): boolean {
	return descriptorOf(path) === undefined && [...linksFrom(path)].some(isBinaryName);
}

/** A new text for a file, in the file's own encoding. Undefined when its bytes did not all survive decoding. */
export function reencoded(bytes: Uint8Array, { text, encoding }: TextFile, newText: string): Uint8Array | undefined {
	const encode = (content: string): Buffer => {
		const marked = encoding.endsWith("-bom") ? `\uFEFF${content}` : content;
		const encoded = Buffer.from(marked, encoding.startsWith("utf-16") ? "utf16le" : "utf8");
		return encoding === "utf-16be-bom" ? encoded.swap16() : encoded;
	};
	return encoding !== "wide" && encode(text).equals(bytes) ? encode(newText) : undefined;
}

export function reencodedOrThrow(path: string, bytes: Uint8Array, file: TextFile, newText: string): Uint8Array {
	const encoded = reencoded(bytes, file, newText);
	if (!encoded)
		throw new CommandError(`${subjectOf(path)} is not valid UTF-8 or UTF-16, so a part of it would be lost`);
	return encoded;
}

/** The open file that a path stands for. Replacing what lies behind it would lose the start of a log. */
export function descriptorOf(path: string): number | undefined {
	if (path === "-") return 1;
	for (const name of linksFrom(path)) {
		const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(name)?.[1];
		if (digits) return Number(digits);
	}
	return undefined;
}

/** A path, and each one that it leads to as a symbolic link. */
function linksFrom(path: string): Set<string> {
	const names = new Set([resolve(path)]);
	try {
		for (const name of names) names.add(resolve(dirname(name), readlinkSync(name)));
	} catch {
		// The last is no link.
	}
	return names;
}
