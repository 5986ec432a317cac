import { groupBy } from "../../../base/group-by";
import { replaceValue } from "../../../json/edits";
import type { JsonNode } from "../../../json/json-node";
import { layoutsInside } from "../../../json/print-inside";
import { deeper, printChildren, printMember } from "../../../json/print-json";
import type { Layout } from "../../../json/print-layout";
import type { TextEdit } from "../../../protocol/problem";
import { setChildren } from "../../patch-json";
import { printKeys } from "./print-keys";
import type { Track } from "./track";

/** Puts each track at its path in the animation. Of the `old` ones, those whose place none takes are removed. */
export function writeTracks(animation: JsonNode, old: readonly Track[], tracks: readonly Track[]): TextEdit[] {
	const emptied = old.map((track) => ({ ...track, keys: [] }));
	const byPath = new Map([...emptied, ...tracks].map((track) => [JSON.stringify(track.path), track]));
	const edits: TextEdit[][] = [];
	place(animation, [...byPath.values()], 0, edits);
	return edits.flat();
}

/** Gives false when nothing is left in the node, which its parent then removes. */
function place(node: JsonNode, tracks: readonly Track[], depth: number, edits: TextEdit[][]): boolean {
	const [track] = tracks;
	if (track?.path.length === depth) {
		if (track.keys.length === 0) return false;
		if (track.keys === track.written && node.is(track.timeline?.node)) return true;
		const text = printKeys(track, () => layoutsInside(node.parent ?? node)("array", false));
		if (text !== node.text) edits.push([replaceValue(node, text)]);
		return true;
	}
	const byName = groupBy(tracks, ({ path }) => path[depth]);
	const children = node.children();
	const kept = children.filter((child) => {
		const inside = byName.get(child.name);
		byName.delete(child.name);
		return !inside || place(child, inside, depth + 1, edits);
	});
	const arriving = [...byName.values()].flat().filter(({ keys }) => keys.length > 0);
	if (depth > 0 && kept.length + arriving.length === 0) return false;
	if (arriving.length === 0 && kept.length === children.length) return true;
	const kind = arriving[0]?.path.length === depth + 1 ? "array" : "object";
	edits.push(setChildren(node, [...kept, ...printMembers(arriving, depth, layoutsInside(node)(kind, false))]));
	return true;
}

function printMembers(tracks: readonly Track[], depth: number, layout: Layout): string[] {
	return [...groupBy(tracks, ({ path }) => path[depth])].map(([name, inside]) => {
		const [track] = inside;
		if (track?.path.length === depth + 1)
			return printMember(
				name,
				printKeys(track, () => layout),
				layout,
			);
		const members = printMembers(inside, depth + 1, deeper(layout));
		return printMember(name, printChildren("object", members, false, layout), layout);
	});
}
