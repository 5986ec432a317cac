import { insertChildren, removeChildren } from "../json/edits";
import type { Draft } from "./draft";

/** Puts a root list in `order`, in which the `moved` items stand side by side. Both are indices into the list as it is. */
export function rearrange(draft: Draft, section: string, order: readonly number[], moved: readonly number[]): void {
	const list = draft.rig.json.root.member(section);
	if (!list || order.every((from, to) => from === to)) return;
	const isMoved = new Set(moved);
	const texts = list.items().flatMap((item, index) => (isMoved.has(index) ? [item.text] : []));
	const place = order[order.findLastIndex((index) => isMoved.has(index)) + 1] ?? order.length;
	draft.apply([insertChildren(list, texts, place)]);
	const grown = draft.rig.json.root.member(section)?.items() ?? [];
	draft.apply(removeChildren(grown.toSpliced(place, moved.length).filter((_, index) => isMoved.has(index))));
}
