import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import { deformKeyAround, vertexNumberAt } from "../../rig/packed-number";
import type { Rig } from "../../rig/rig";
import { ancestry } from "../../rig/timelines";
import { firstDeformNumber, firstSetupNumber, layoutOf } from "../../rig/vertices";
import { nameSpanOf, quotedSpanOf } from "../symbols/occurrence";

/** What a growing selection takes in, from the innermost out. In an array, a number grows to its vertex or handle. */
export function selectionRanges(rig: Rig, position: number): Span[] {
	const node = rig.json.nodeAt(position);
	const token = { node, part: position < node.start ? "name" : "value" } as const;
	const candidates = [
		...(token.part === "name" || node.kind === "string" ? [nameSpanOf(token)] : []),
		quotedSpanOf(token),
		...groupsAround(rig, node).map(([first, end]) => node.parent?.spanOfItems(first, end) ?? node),
		...ancestry(node)
			.reverse()
			.flatMap((outer) => [outer, outer.fullSpan]),
		rig.json.root,
	];
	const ranges: Span[] = [];
	for (const { start, end } of candidates) {
		const inner = ranges.at(-1);
		const holds = start <= (inner?.start ?? position) && (inner?.end ?? position) <= end;
		if (holds && (!inner || end - start > inner.end - inner.start)) ranges.push({ start, end });
	}
	return ranges;
}

type Indices = readonly [first: number, end: number];

function groupsAround(rig: Rig, node: JsonNode): Indices[] {
	const index = node.key;
	if (typeof index !== "number" || node.kind !== "number") return [];
	const group = (size: number, from = 0): Indices => {
		const first = from + Math.floor((index - from) / size) * size;
		return [first, first + size];
	};
	if (node.parent?.key === "curve") return [group(2), group(4)];
	const number = vertexNumberAt(rig, node);
	if (!number) return [];
	if (node.parent?.key !== "vertices") return [group(number.role === "corner" ? 3 : 2)];
	const layout = layoutOf(rig, number.attachment);
	if (!layout) return [];
	const offset = deformKeyAround(rig, node)?.key.offset;
	const firstOf = (vertex: number): number =>
		offset === undefined ? firstSetupNumber(layout, vertex) : firstDeformNumber(layout, vertex) - offset;
	const whole: Indices = [firstOf(number.vertex), firstOf(number.vertex + 1)];
	if (number.bone === undefined) return [whole];
	return [offset === undefined ? group(4, whole[0] + 1) : group(2, whole[0]), whole];
}
