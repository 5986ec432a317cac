import type { TextEdit } from "../protocol/problem";
import { removeChildren } from "./edits";
import type { JsonDocument } from "./json-document";
import type { RepeatedMember } from "./syntax-fault";

/** Removes the earlier member of each repeat, which leaves what `JSON.parse` reads. They come in the order of the text. */
export function removeIgnored(
	json: JsonDocument,
	repeats: readonly RepeatedMember[] = json.repeatedMembers,
): TextEdit[] {
	let end = 0;
	const outermost = repeats.filter(({ earlier }) => {
		const isInside = earlier.start < end;
		end = Math.max(end, earlier.end);
		return !isInside;
	});
	return removeChildren(outermost.map(({ earlier }) => json.nodeAt(earlier.start)));
}
