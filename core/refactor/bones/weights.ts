import type { Refusal } from "../../protocol/intents";
import type { TextEdit } from "../../protocol/problem";
import { attachmentsOf } from "../../rig/attachments";
import { influencesOf } from "../../rig/influences-of";
import type { Bone, Rig } from "../../rig/rig";
import { hasOwnVertices, readVertices, type Vertices } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { setNumbers } from "../set-numbers";

/** Points every weight at the place that its bone is about to have. `order` has a gap for each new bone. */
export function reindexWeights(rig: Rig, order: readonly (Bone | undefined)[]): TextEdit[] {
	const newIndex = new Map(order.map((bone, index) => [bone?.index, index]));
	return weightedVertices(rig).flatMap((vertices) => {
		const shifted = influencesOf(vertices).filter(({ bone }) => (newIndex.get(bone) ?? bone) !== bone);
		const numbers = [...(vertices.weights ?? [])];
		for (const { at, bone } of shifted) numbers[at] = newIndex.get(bone) ?? bone;
		return shifted.length > 0 ? setNumbers(vertices.node, numbers) : [];
	});
}

/** Bones can change places only when they, and all that may hold weights, can be read. */
export function brokenForBones(rig: Rig): Refusal | undefined {
	const { root } = rig.json;
	const skins = rig.skins.complete
		? rig.skins.all.filter((skin) => !skin.complete).map(({ node }) => node)
		: [root.member("skins")];
	const mayBeWeighted = rig.skins.all.flatMap(attachmentsOf).filter((attachment) => {
		const vertices = readVertices(attachment);
		return attachment.kind === undefined || (hasOwnVertices(attachment) && (!vertices?.layout || vertices.weights));
	});
	return brokenAt(rig, [root.member("bones"), ...skins, ...mayBeWeighted.map(({ node }) => node)]);
}

export function weightedVertices(rig: Rig): Vertices[] {
	return rig.skins.all
		.flatMap(attachmentsOf)
		.flatMap((attachment) => readVertices(attachment) ?? [])
		.filter(({ weights }) => weights);
}
