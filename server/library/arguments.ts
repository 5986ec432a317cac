import * as v from "valibot";
import { type Atlas, atlases, type Origin, RigAnalysis, sniff, type TextEncoding } from "../../core";
import { quote } from "../../core/base/wording";
import type { Refusal } from "../../core/protocol/intents";
import { decodeRig } from "../files/decode-rig";
import { type Job, whyTooLarge } from "../files/memory-limit";
import { whyNoSkeleton } from "../project/why-no-skeleton";

/** Node leaves a file's byte order mark in its text. Positions count from after it, as the command line's do. */
export function readText(text: unknown, subject = "The text"): { mark: string; body: string } {
	if (typeof text !== "string") {
		throw new TypeError(`${subject} must be a string. Read a file as "utf8", or pass data through JSON.stringify.`);
	}
	const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
	return { mark, body: text.slice(mark.length) };
}

/** A rig comes as its text, or as the bytes of its file. Only a damaged binary is refused. */
export function readInput(input: unknown, subject = "The text"): RigInputText | Refusal {
	// `instanceof` fails for an array that was made in another frame or context.
	if (!ArrayBuffer.isView(input)) return readText(input, subject);
	// With no name to go by, whatever is not text is taken for a binary.
	const file = decodeRig(new Uint8Array(input.buffer, input.byteOffset, input.byteLength), ".skel");
	if ("refusal" in file) return file;
	return {
		mark: file.encoding === "utf-8-bom" ? "\uFEFF" : "",
		body: file.text,
		encoding: file.encoding,
		isBinary: file.isBinary,
	};
}

/** For the functions that give a refusal in place of an exception. */
export function readSkeleton(input: unknown, job: Job, subject = "The text"): RigInputText | Refusal {
	const read = readInput(input, subject);
	if ("refusal" in read) return { refusal: read.refusal };
	// Its garbled letters would be lost in the result.
	if (read.encoding === "wide" || read.encoding === "not-utf-8")
		return { refusal: `${subject} ${sniff.ENCODING_FAULTS[read.encoding]}` };
	const reason = whyTooLarge(job, read.body.length) ?? whyNoSkeleton(read.body);
	return reason ? { refusal: `${subject} ${reason}.` } : read;
}

export interface RigInputText extends Origin {
	readonly mark: string;
	readonly body: string;
	/** Known only of bytes. */
	readonly encoding?: TextEncoding;
}

export function readRig(input: unknown, job: Job, subject = "The text"): RigAnalysis {
	const read = readInput(input, subject);
	if ("refusal" in read) throw new Error(read.refusal);
	const { body } = read;
	const reason = whyTooLarge(job, body.length) ?? whyNoSkeleton(body);
	if (reason) throw new Error(`${subject} ${reason}.`);
	return new RigAnalysis(body, read);
}

export function readAtlas(text: string): Atlas {
	const { body } = readText(text);
	// A path is the likeliest mistake, and would read as an atlas with one empty page.
	if (/^[^\r\n]+$/.test(body) || atlases.isForeign(body)) {
		throw new Error('The option "atlas" must be the text of a Spine atlas.');
	}
	return atlases.parse(body);
}

/** Callers in JavaScript have no compiler to catch a misspelt option. */
export function readOptions<Options>(schema: v.GenericSchema<unknown, Options>, options: unknown = {}): Options {
	const result = v.safeParse(schema, options, { abortEarly: true });
	if (result.success) return result.output;
	const [issue] = result.issues;
	const path = v.getDotPath(issue);
	if (path === null) throw new TypeError("The options must be an object.");
	if (issue.expected === "never") throw new TypeError(`There is no option ${quote(path)}.`);
	throw new TypeError(
		`The option ${quote(path)} is ${issue.input === undefined ? "missing" : `wrong. ${issue.message}`}.`,
	);
}
