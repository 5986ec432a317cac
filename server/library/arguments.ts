import * as v from "valibot";
import { type Atlas, atlases, RigAnalysis } from "../../core";
import { quote } from "../../core/base/wording";
import { whyNoSkeleton } from "../project/why-no-skeleton";

/** Node leaves a file's byte order mark in its text. Positions count from after it, as the command line's do. */
export function readText(text: unknown, subject = "The text"): { mark: string; body: string } {
	if (typeof text !== "string") {
		throw new TypeError(`${subject} must be a string. Read a file as "utf8", or pass data through JSON.stringify.`);
	}
	const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
	return { mark, body: text.slice(mark.length) };
}

export function readRig(text: unknown, subject = "The text"): RigAnalysis {
	const { body } = readText(text, subject);
	const reason = whyNoSkeleton(body);
	if (reason) throw new Error(`${subject} ${reason}.`);
	return new RigAnalysis(body);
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
