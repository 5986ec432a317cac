import type { TextEdit } from "../../protocol/problem";
import type { Attachment, Rig } from "../../rig/rig";
import { toWorld } from "../../rig/setup-pose";
import { tidy } from "../../rig/tidy";
import { influencesOf } from "../../rig/vertices";
import { weightedVertices } from "../bones/weights";
import { changeDeforms, deformsOf } from "../mesh/deform-keys";
import { type DeletedParts, keptAncestors } from "./dependents";

export interface Rebinding {
	readonly attachment: Attachment;
	/** Its new `vertices`, with the bones still numbered as they are. */
	readonly weights: readonly number[];
	readonly inKeys: readonly TextEdit[];
}

/** Hands the weights of deleted bones to the bones above them, with each vertex and displacement where it was in the setup pose. */
export function rebindWeights(rig: Rig, deleted: DeletedParts): Rebinding[] {
	const ancestors = keptAncestors(rig, deleted);
	return weightedVertices(rig).flatMap((vertices) => {
		const { attachment, weights = [] } = vertices;
		const orphans = influencesOf(vertices).flatMap((influence, pair) => {
			const ancestor = ancestors[influence.bone];
			return ancestor ? [{ ...influence, pair, ancestor }] : [];
		});
		if (orphans.length === 0 || deleted.has(attachment)) return [];
		const numbers = [...weights];
		for (const { at, x, y, ancestor } of orphans)
			numbers.splice(at, 3, ancestor.bone.index, ...toWorld(ancestor.transform, x, y).map(tidy));
		const inKeys = changeDeforms(deformsOf(rig, attachment), vertices.vertexCount, (old) => {
			const turned = [...old];
			for (const { pair, ancestor } of orphans) {
				const [x = 0, y = 0] = old.slice(pair * 2, pair * 2 + 2);
				turned.splice(pair * 2, 2, ...toWorld({ ...ancestor.transform, x: 0, y: 0 }, x, y).map(tidy));
			}
			return turned;
		});
		return { attachment, weights: numbers, inKeys };
	});
}
