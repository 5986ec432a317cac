import type { TextEdit } from "../protocol/problem";
import { outermost } from "../text/outermost";
import { removeChildren } from "./edits";
import type { JsonDocument } from "./json-document";
import type { RepeatedMember } from "./syntax-fault";

/** Removes the earlier member of each repeat, which leaves what `JSON.parse` reads. */
export function removeIgnored(
	json: JsonDocument,
	repeats: readonly RepeatedMember[] = json.repeatedMembers,
): TextEdit[] {
	const ignored = outermost(repeats.map(({ earlier }) => earlier));
	return removeChildren(ignored.map(({ start }) => json.nodeAt(start)));
}
