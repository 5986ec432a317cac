import { editedTexts } from "../json/edited-text";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";
import type { Declared } from "../rig/declarations";
import { setChildren } from "./patch-json";

/**
 * Puts a list of bones or slots in `order`, in which only the `moved` ones have changed places. `inMoved` are further
 * edits, within those.
 */
export function rearrange(
	order: readonly (Declared & { readonly index: number })[],
	moved: ReadonlySet<Declared>,
	inMoved: readonly TextEdit[] = [],
): readonly TextEdit[] {
	const list = order[0]?.node.parent;
	if (!list || order.every(({ index }, place) => index === place)) return inMoved;
	const edited = editedTexts(inMoved);
	const items = order.map((it): JsonNode | string => (moved.has(it) ? edited(it.node) : it.node));
	return setChildren(list, items);
}
