import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Declarations } from "./declarations";
import type { Bone, Rig } from "./rig";

/** Roughly how large the skeleton is, in its own units: by its header, its longest chain of bones or its largest image. */
export function sizeOf(rig: Rig): number {
	return sizeBySetup(rig.bones, rig);
}

const sizeBySetup = memoised((bones: Declarations<Bone>, rig: Rig) => {
	const reach: number[] = [];
	let size = 0;
	for (const { node, parent } of bones.all) {
		const start = parent
			? (reach[parent.index] ?? 0) + (Math.hypot(node.numberOr("x", 0), node.numberOr("y", 0)) || 0)
			: 0;
		reach.push(start);
		size = Math.max(size, start + (node.numberOr("length", 0) || 0));
	}
	for (const { attachmentList } of rig.skins.all) {
		for (const { node } of attachmentList) size = Math.max(size, longerSideOf(node));
	}
	return Math.max(size, longerSideOf(rig.json.root.member("skeleton")));
});

function longerSideOf(node: JsonNode | undefined): number {
	return Math.max(node?.numberOr("width", 0) || 0, node?.numberOr("height", 0) || 0);
}
