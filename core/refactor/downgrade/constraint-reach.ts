import { memoised } from "../../base/memoised";
import { TRAITS } from "../../protocol/version";
import { attachmentsInSlot } from "../../rig/attachments";
import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { influencesOf, readVertices } from "../../rig/vertices";
import { bonesOf } from "../upgrade/constrained-bones";

/** In the order that they run. */
export function constraintsInTurn({ constraints, version }: Rig): readonly Constraint[] {
	return TRAITS.constraintsInOneList[version] ? constraints : constraints.toSorted((a, b) => orderOf(a) - orderOf(b));
}

export interface Reach {
	readonly moved: readonly Bone[];
	/** Those that it moves, and those that it goes by. */
	readonly touched: readonly Bone[];
}

export function reachOf(constraint: Constraint, rig: Rig): Reach {
	return reaches(rig)(constraint);
}

const reaches = memoised((rig: Rig) => memoised((constraint: Constraint) => findReach(constraint, rig)));

function findReach(constraint: Constraint, rig: Rig): Reach {
	const { kind, node } = constraint;
	const named = (...fields: string[]): Bone[] => fields.flatMap((it) => rig.bones.get(node.member(it)?.string) ?? []);
	if (kind === "physics") return { moved: named("bone"), touched: named("bone") };
	const keyed = rig.animations.get(node.member("animation")?.string)?.node.member("bones");
	const moved = keyed?.members().flatMap(({ name }) => rig.bones.get(name) ?? []) ?? bonesOf(rig, constraint);
	return {
		moved,
		touched: [...moved, ...(kind === "path" ? bonesOfPath(rig, constraint) : named("target", "source", "bone"))],
	};
}

/** Whether `bone` is `top`, or hangs from it. */
export function isAtOrUnder(bone: Bone | undefined, top: Bone): boolean {
	let above = bone;
	while (above && above.index > top.index) above = above.parent;
	return above === top;
}

/** Whether moving `top` changes what a constraint does. It does not when that carries along all that the constraint touches. */
export function isDisturbedBy({ moved, touched }: Reach, top: Bone): boolean {
	const carried = touched.filter((bone) => isAtOrUnder(bone, top));
	return carried.length > 0 && (carried.length < touched.length || moved.includes(top));
}

function bonesOfPath(rig: Rig, { node }: Constraint): Bone[] {
	const slot = rig.slots.get((node.member("slot") ?? node.member("target"))?.string);
	const paths = slot
		? [...attachmentsInSlot(rig, slot.name).values()].flat().filter(({ kind }) => kind === "path")
		: [];
	const bones = paths.flatMap((path) => {
		const vertices = readVertices(path);
		return vertices?.weights ? influencesOf(vertices).map(({ bone }) => rig.bones.all[bone]) : [slot?.bone];
	});
	return [...new Set(bones)].filter((bone) => bone !== undefined);
}
