/** The package `rigscope`. public-types.ts documents each function. Nothing here reads a file or needs Node. */

import * as v from "valibot";
import { applyIntents, copyAnimations, formatText } from "../../core";
import { COPIED_KEYS, PASTING } from "../../core/protocol/copying";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import { whyNoSkeleton } from "../project/why-no-skeleton";
import { readOptions, readText } from "./arguments";
import { applyFix, check } from "./check";
import type * as Public from "./public-types";

export { applyFix, check };

const CONVERT_OPTIONS = v.strictObject({ to: v.picklist(FORMAT_VERSIONS) });

export function edit(text: string, intents: Public.Intent | readonly Public.Intent[]): Public.Edited | Public.Refusal {
	return rewrite(text, (body) => applyIntents(body, [intents].flat()));
}

export function convert(text: string, options: Public.ConvertOptions): Public.Edited | Public.Refusal {
	return edit(text, { kind: "upgrade", to: readOptions(CONVERT_OPTIONS, options).to });
}

const COPY_OPTIONS = v.strictObject({ ...COPIED_KEYS.entries, ...PASTING.entries });

export function copy(source: string, target: string, options?: Public.CopyOptions): Public.Edited | Public.Refusal {
	const fields = readOptions(COPY_OPTIONS, options);
	const { body: sourceText } = readText(source, "The source");
	const reason = whyNoSkeleton(sourceText);
	if (reason) return { refusal: `The source ${reason}.` };
	return rewrite<Public.Edited>(target, (body) => {
		const result = copyAnimations(sourceText, body, fields);
		return "refusal" in result ? { refusal: `In the ${result.side}: ${result.refusal}` } : result;
	});
}

export function format(text: string): Public.Formatted | Public.Refusal {
	return rewrite(text, formatText);
}

// What poses is imported when it is first called, and then loads only the runtime of the rig's version.

export async function pose(text: string, options?: Public.PoseOptions): Promise<Public.Pose & Public.Noted> {
	return (await import("./poses")).pose(text, options);
}

export async function diff(oldText: string, newText: string, options?: Public.DiffOptions): Promise<Public.Diff> {
	return (await import("./poses")).diff(oldText, newText, options);
}

export async function render(text: string, options?: Public.RenderOptions): Promise<Public.Picture> {
	return (await import("./poses")).render(text, options);
}

// The compiler holds this file to the types that are published.
({ check, applyFix, edit, convert, copy, format, pose, diff, render }) satisfies typeof Public;

function rewrite<Result extends Public.Formatted>(
	text: string,
	change: (body: string) => Result | Public.Refusal,
): Result | Public.Refusal {
	const { mark, body } = readText(text);
	const reason = whyNoSkeleton(body);
	const result = reason ? { refusal: `The text ${reason}.` } : change(body);
	return "refusal" in result ? result : { ...result, text: mark + result.text };
}
