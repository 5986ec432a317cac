import type { TextEdit } from "../../protocol/problem";
import { influencesOf } from "../../rig/influences-of";
import type { Attachment, Rig } from "../../rig/rig";
import { toWorld } from "../../rig/setup-pose";
import { weightedVertices } from "../bones/weights";
import { changeDeforms, deformsOf } from "../mesh/deform-keys";
import { tidy } from "../tidy";
import { type Doomed, heirOf } from "./doomed";

export interface Rebinding {
	readonly attachment: Attachment;
	/** Its new `vertices`, with the bones still numbered as they are. */
	readonly weights: readonly number[];
	readonly inKeys: readonly TextEdit[];
}

/** Hands the weights of doomed bones to their heirs, with each vertex and displacement where it was in the setup pose. */
export function rebindWeights(rig: Rig, doomed: Doomed): Rebinding[] {
	const heirs = rig.bones.all.map((bone) => (doomed.has(bone) ? heirOf(rig, bone, doomed) : undefined));
	return weightedVertices(rig).flatMap((vertices) => {
		const { attachment, weights = [] } = vertices;
		const orphans = influencesOf(vertices).flatMap((influence, pair) => {
			const heir = heirs[influence.bone];
			return heir ? [{ ...influence, pair, heir }] : [];
		});
		if (orphans.length === 0 || doomed.has(attachment)) return [];
		const numbers = [...weights];
		for (const { at, x, y, heir } of orphans)
			numbers.splice(at, 3, heir.bone.index, ...toWorld(heir.transform, x, y).map(tidy));
		const inKeys = changeDeforms(deformsOf(rig, attachment), vertices.vertexCount, (old) => {
			const turned = [...old];
			for (const { pair, heir } of orphans) {
				const [x = 0, y = 0] = old.slice(pair * 2, pair * 2 + 2);
				turned.splice(pair * 2, 2, ...toWorld({ ...heir.transform, x: 0, y: 0 }, x, y).map(tidy));
			}
			return turned;
		});
		return { attachment, weights: numbers, inKeys };
	});
}
