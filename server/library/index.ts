/** The package `rigscope`. public-types.ts documents each function. Nothing here reads a file or needs Node. */

import * as v from "valibot";
import { applyIntents, binary, copyAnimations, formatText, type Origin, RigAnalysis } from "../../core";
import { COPIED_KEYS, PASTING } from "../../core/protocol/copying";
import { type Job, jobOf, refuseTooLargeToEdit } from "../files/memory-limit";
import { readOptions, readSkeleton } from "./arguments";
import { applyFix, check } from "./check";
import { convert } from "./convert";
import { imageReader } from "./image-reader";
import { merge } from "./merge";
import type * as Public from "./public-types";

export { applyFix, check, convert, merge };

export function edit(
	text: Public.RigInput,
	intents: Public.Intent | readonly Public.Intent[],
	options?: Public.EditOptions,
): Public.Edited | Public.Refusal {
	const readImages = imageReader(options);
	const all = [intents].flat();
	return rewrite<Public.Edited>(
		text,
		jobOf(all),
		(body, origin) => refuseTooLargeToEdit(all, body.length) ?? applyIntents(body, all, readImages, origin),
	);
}

const COPY_OPTIONS = v.strictObject({ ...COPIED_KEYS.entries, ...PASTING.entries });

export function copy(
	source: Public.RigInput,
	target: Public.RigInput,
	options?: Public.CopyOptions,
): Public.Edited | Public.Refusal {
	const fields = readOptions(COPY_OPTIONS, options);
	const from = readSkeleton(source, "copy", "The source");
	if ("refusal" in from) return from;
	return rewrite<Public.Edited>(target, "copy", (body, origin) => {
		const result = copyAnimations(from.body, body, fields, { source: from, target: origin });
		return "refusal" in result ? { refusal: `In the ${result.side}: ${result.refusal}` } : result;
	});
}

export function decode(bytes: Uint8Array): Public.Formatted | Public.Refusal {
	if (!ArrayBuffer.isView(bytes)) throw new TypeError("A binary skeleton must be a Uint8Array, such as a Buffer.");
	return rewrite(bytes, "check", (text) => ({ text }));
}

export function encode(text: Public.RigInput): Public.Encoded | Public.Refusal {
	const read = readSkeleton(text, "encode");
	return "refusal" in read ? read : binary.encode(new RigAnalysis(read.body, read));
}

export function format(text: Public.RigInput): Public.Formatted | Public.Refusal {
	return rewrite(text, "format", formatText);
}

// What poses is imported when it is first called, and then loads only the runtime of the rig's version.

export async function pose(text: Public.RigInput, options?: Public.PoseOptions): Promise<Public.Pose & Public.Noted> {
	return (await import("./poses")).pose(text, options);
}

export async function diff(
	oldText: Public.RigInput,
	newText: Public.RigInput,
	options?: Public.DiffOptions,
): Promise<Public.Diff> {
	return (await import("./poses")).diff(oldText, newText, options);
}

export async function render(text: Public.RigInput, options?: Public.RenderOptions): Promise<Public.Picture> {
	return (await import("./poses")).render(text, options);
}

// The compiler holds this file to the types that are published.
({ check, applyFix, edit, convert, copy, decode, encode, format, merge, pose, diff, render }) satisfies typeof Public;

function rewrite<Result extends Public.Formatted>(
	text: Public.RigInput,
	job: Job,
	change: (body: string, origin: Origin) => Result | Public.Refusal,
): Result | Public.Refusal {
	const read = readSkeleton(text, job);
	if ("refusal" in read) return read;
	const result = change(read.body, read);
	return "refusal" in result ? result : { ...result, text: read.mark + result.text };
}
