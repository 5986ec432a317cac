import type { AttachmentAddress } from "../../core/protocol/subject";
import { itemAt } from "../adapters/item-at";
import type { Attachment } from "../adapters/spine-objects";
import type { RuntimeRig } from "../runtime-rig";

/** A bone's weight on each vertex; null when the attachment has no vertices of its own. */
export function boneWeights(rig: RuntimeRig, address: AttachmentAddress, bone: string): Float32Array | null {
	const length = rig.findAttachment(address)?.attachment.worldVerticesLength;
	return length ? (weightsByBone(rig, address).get(bone) ?? new Float32Array(length / 2)) : null;
}

/** The weights of each bone that has any. An attachment that is not weighted follows its slot's bone alone. */
export function weightsByBone(rig: RuntimeRig, address: AttachmentAddress): ReadonlyMap<string, Float32Array> {
	const byBone = new Map<string, Float32Array>();
	const found = rig.findAttachment(address);
	if (!found) return byBone;
	const { bones, vertices, worldVerticesLength = 0 } = found.attachment;
	const count = worldVerticesLength / 2;
	if (!bones || !vertices)
		return byBone.set(itemAt(rig.data.slots, found.slot).boneData.name, new Float32Array(count).fill(1));

	for (let vertex = 0, at = 0, influence = 0; vertex < count; vertex++) {
		for (let left = itemAt(bones, at++); left > 0; left--, influence++) {
			const { name } = itemAt(rig.data.bones, itemAt(bones, at++));
			const weights = byBone.get(name) ?? new Float32Array(count);
			weights[vertex] = itemAt(weights, vertex) + itemAt(vertices, influence * INFLUENCE_SIZE + 2);
			byBone.set(name, weights);
		}
	}
	return byBone;
}

export function influenceCount({ bones, vertices }: Attachment): number {
	return bones && vertices ? vertices.length / INFLUENCE_SIZE : 0;
}

/** x, y and weight. */
const INFLUENCE_SIZE = 3;
