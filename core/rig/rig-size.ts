import { memoised } from "../base/memoised";
import { allAttachments } from "./attachments";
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
	for (const node of [rig.json.root.member("skeleton"), ...allAttachments(rig).map((it) => it.node)]) {
		size = Math.max(size, node?.numberOr("width", 0) || 0, node?.numberOr("height", 0) || 0);
	}
	return size;
});
