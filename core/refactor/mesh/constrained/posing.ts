import { angleOf, shortWay } from "../../../base/numbers";
import type { WorldTransform } from "../../../protocol/world-transform";
import { type LocalPose, worldTransformOf } from "../../../rig/bone-transform";
import type { Bone, Constraint, Rig } from "../../../rig/rig";
import { type Pose, poseFrom } from "../../../rig/setup-pose";
import { alongAxes } from "../../picture/axes";

/** A constraint, and the pose that it finds when its turn comes. */
export interface Posing {
	readonly rig: Rig;
	readonly constraint: Constraint;
	readonly bones: readonly Bone[];
	readonly local: (bone: Bone) => LocalPose;
	readonly world: Pose;
}

/** The pose that a constraint gives each of its bones. Undefined for a case that is not worked out here. */
export type Solved = ReadonlyMap<Bone, LocalPose> | undefined;

/** A runtime takes only one whole turn off an angle, so with such an offset a part of the way may go the long way round. */
export function mayTurnLongWay(offset: number, mix: number): boolean {
	return Math.abs(offset) > 180 && mix !== 0 && mix !== 1;
}

/** For a constraint that works in the world. `placed` has each bone's pose as if it had no parent. */
export function fromWorld({ local }: Posing, placed: ReadonlyMap<Bone, LocalPose>): Solved {
	const solved = new Map<Bone, LocalPose>();
	// Parents come first, so no bone is posed before all above it are final.
	const world = poseFrom((bone) => solved.get(bone) ?? local(bone));
	for (const [bone, pose] of [...placed].sort(([one], [other]) => one.index - other.index)) {
		const own = bone.parent ? within(world(bone.parent), worldTransformOf(pose, undefined)) : pose;
		if (!own) return undefined;
		solved.set(bone, own);
	}
	return solved;
}

/** The pose that gives this transform to a bone with no parent. */
export function partsOf({ a, b, c, d, x, y }: WorldTransform): LocalPose {
	const [rotation, scaleX, scaleY] = [angleOf(a, c), Math.hypot(a, c), Math.hypot(b, d)];
	return { x, y, rotation, scaleX, scaleY, shearX: 0, shearY: angleOf(b, d) - rotation - 90, inherit: "normal" };
}

function within(parent: WorldTransform, { a, b, c, d, x, y }: WorldTransform): LocalPose | undefined {
	const [across, up, place] = [
		{ x: a, y: c },
		{ x: b, y: d },
		{ x: x - parent.x, y: y - parent.y },
	].map((vector) => alongAxes(parent, vector));
	if (!across || !up || !place) return undefined;
	const pose = partsOf({ a: across.x, c: across.y, b: up.x, d: up.y, ...place });
	// A later constraint reads these numbers, and the runtimes write a mirror as a negative scale.
	const shearY = shortWay(pose.shearY);
	return Math.abs(shearY) > 90
		? { ...pose, scaleY: -pose.scaleY, shearY: shortWay(shearY + 180) }
		: { ...pose, shearY };
}
