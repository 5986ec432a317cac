import type { AttachmentAddress } from "../../core/protocol/subject";
import { itemAt } from "../adapters/item-at";
import type { Attachment } from "../adapters/spine-objects";
import type { RuntimeRig } from "../runtime-rig";

/** A bone's weight on each vertex. An attachment that is not weighted follows its slot's bone alone. */
export function boneWeights(rig: RuntimeRig, address: AttachmentAddress, boneName: string): Float32Array | null {
	const found = rig.findAttachment(address);
	if (!found?.attachment.worldVerticesLength) return null;
	const weights = new Float32Array(found.attachment.worldVerticesLength / 2);
	const { bones, vertices } = found.attachment;
	if (!bones || !vertices) return weights.fill(itemAt(rig.data.slots, found.slot).boneData.name === boneName ? 1 : 0);

	const bone = rig.data.bones.findIndex(({ name }) => name === boneName);
	for (let vertex = 0, at = 0, influence = 0; vertex < weights.length; vertex++) {
		let weight = 0;
		for (let left = itemAt(bones, at++); left > 0; left--, influence++) {
			if (bones[at++] === bone) weight += itemAt(vertices, influence * INFLUENCE_SIZE + 2);
		}
		weights[vertex] = weight;
	}
	return weights;
}

export function influenceCount({ bones, vertices }: Attachment): number {
	return bones && vertices ? vertices.length / INFLUENCE_SIZE : 0;
}

/** x, y and weight. */
const INFLUENCE_SIZE = 3;
