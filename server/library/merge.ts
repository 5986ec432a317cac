import * as v from "valibot";
import { mergeRigs } from "../../core";
import { MERGE_LABELS, SIDES } from "../../core/protocol/merge";
import { readOptions, readSkeleton } from "./arguments";
import type * as Public from "./public-types";

const SIDE = v.picklist(SIDES);
const OPTIONS = v.strictObject({ settle: v.optional(v.record(v.string(), SIDE)), prefer: v.optional(SIDE) });

export function merge(
	baseInput: Public.RigInput,
	ourInput: Public.RigInput,
	theirInput: Public.RigInput,
	options?: Public.MergeOptions,
): Public.Merged | Public.Refusal {
	const settlement = readOptions(OPTIONS, options);
	const base =
		baseInput?.length === 0
			? { mark: "", body: "", isBinary: false }
			: readSkeleton(baseInput, "merge", MERGE_LABELS.base);
	if ("refusal" in base) return base;
	const [ours, theirs] = [
		readSkeleton(ourInput, "merge", MERGE_LABELS.ours),
		readSkeleton(theirInput, "merge", MERGE_LABELS.theirs),
	];
	if ("refusal" in ours) return ours;
	if ("refusal" in theirs) return theirs;
	const result = mergeRigs(
		{ base: base.body, ours: ours.body, theirs: theirs.body },
		{ ...settlement, origins: { base, ours, theirs } },
	);
	const { mark } = ours.mark === base.mark ? theirs : ours;
	return "refusal" in result ? result : { ...result, text: mark + result.text };
}
