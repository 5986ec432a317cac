import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments } from "../../rig/attachments";
import type { Attachment, Bone, Rig } from "../../rig/rig";
import { hasOwnVertices, influencesOf, readVertices, type Vertices } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { setNumbers } from "../set-numbers";

/**
 * Points every weight at the place that its bone is about to have. `order` has a gap for each new bone. `rebound` has
 * the weights to start from, where they are not those in the text.
 */
export function reindexWeights(
	rig: Rig,
	order: readonly (Bone | undefined)[],
	rebound?: ReadonlyMap<Attachment, readonly number[]>,
): TextEdit[] {
	const newIndex = new Map(order.map((bone, index) => [bone?.index, index]));
	return weightedVertices(rig).flatMap((vertices) => {
		const { attachment, node, weights = [] } = vertices;
		const numbers = [...(rebound?.get(attachment) ?? weights)];
		for (const { at, bone } of influencesOf(vertices)) numbers[at] = newIndex.get(numbers[at]) ?? bone;
		return numbers.some((value, at) => value !== weights[at]) ? setNumbers(node, numbers) : [];
	});
}

/** Bones can change places only when they, and all that may hold weights, can be read. */
export function brokenForBones(rig: Rig): Refusal | undefined {
	const { root } = rig.json;
	const skins = rig.skins.complete
		? rig.skins.all.filter((skin) => !skin.complete).map(({ node }) => node)
		: [root.member("skins")];
	const mayBeWeighted = allAttachments(rig).filter((attachment) => {
		const vertices = readVertices(attachment);
		return attachment.kind === undefined || (hasOwnVertices(attachment) && (!vertices?.layout || vertices.weights));
	});
	return brokenAt(rig, [root.member("bones"), ...skins, ...mayBeWeighted.map(({ node }) => node)]);
}

export function weightedVertices(rig: Rig): Vertices[] {
	return allAttachments(rig)
		.flatMap((attachment) => readVertices(attachment) ?? [])
		.filter(({ weights }) => weights);
}
