import { memoised } from "../../../base/memoised";
import type { Axes, WorldTransform } from "../../../protocol/world-transform";
import { determinant, product, setupPoseOf, worldTransformOf } from "../../../rig/bone-transform";
import { inheritOf } from "../../../rig/inherit";
import type { Bone, Rig } from "../../../rig/rig";
import { WORLD_AXES } from "../../picture/axes";
import type { MirroredParts } from "./mirrored-parts";

/** How a bone's keys turn into those of its counterpart. The counterpart's symmetry undoes it. */
export interface Symmetry {
	readonly other: Bone;
	/** Whether each is where the mirror puts the other, as seen from their parents. */
	readonly isInPlace: boolean;
	/** Turns a step along the axes of its parent into the mirrored step along those of the counterpart's parent. */
	readonly step: Axes;
	/** The same for the two bones' own axes. */
	readonly own: Axes;
	/** -1 when the mirrored turn has the opposite sign. */
	readonly turn: number;
	readonly shear: number;
}

export function symmetryOf(counterparts: MirroredParts, bone: Bone): Symmetry {
	const { rig } = counterparts;
	const other = rig.bones.get(counterparts.of("bone", bone.name)) ?? bone;
	const mirror = mirrorOf(counterparts);
	const axesOf = (it: Bone | undefined): Axes => (it && setupAxes(rig)[it.index]) ?? WORLD_AXES;
	const across = (from: Bone | undefined, to: Bone | undefined): Axes =>
		product(inverse(axesOf(to)), product(mirror, axesOf(from)));
	const offsetOf = (it: Bone, view: Axes): [number, number] => {
		const [{ a, b, c, d }, { x, y }] = [product(view, axesOf(it.parent)), setupPoseOf(it)];
		return [a * x + b * y, c * x + d * y];
	};
	const [here, there] = [offsetOf(bone, mirror), offsetOf(other, WORLD_AXES)];
	const gap = Math.hypot(here[0] - there[0], here[1] - there[1]);
	const isInPlace = gap <= 0.02 + 0.005 * (Math.hypot(...here) + Math.hypot(...there));
	const exact = across(bone.parent, other.parent);
	const square = nearestSquare(exact);
	const isSquare = (["a", "b", "c", "d"] as const).every((it) => Math.abs(exact[it] - square[it]) < SAME_AXIS);
	/** Some inherit modes turn as the world does, even under a parent that is flipped. */
	const signUnless = (unflipped: RegExp): number =>
		[bone, other].reduce(
			(sign, it) => (unflipped.test(inheritOf(it)) ? sign : sign * Math.sign(determinant(axesOf(it.parent)))),
			determinant(mirror),
		);
	return {
		other,
		isInPlace,
		// Where the rig is not symmetric there is no exact answer, and the one that keeps x and y apart keeps the curves.
		step: isInPlace && !isSquare ? exact : square,
		own: across(bone, other),
		turn: signUnless(/^(onlyTranslation|noRotationOrReflection)$/i),
		shear: signUnless(/^onlyTranslation$|Reflection$/i),
	};
}

export function mirrorOf({ reflects }: MirroredParts): Axes {
	return reflects ? { ...WORLD_AXES, a: -1 } : WORLD_AXES;
}

/** Whether x goes to x, or to y; or neither, when the two bones' axes are at a slant. */
export function alignmentOf({ a, b, c, d }: Axes): "along" | "crossed" | "slanted" {
	const [along, crossed] = [Math.abs(a) + Math.abs(d), Math.abs(b) + Math.abs(c)];
	if (crossed <= along * SLIGHT_SLANT) return "along";
	return along <= crossed * SLIGHT_SLANT ? "crossed" : "slanted";
}

/** About half a degree. */
const SLIGHT_SLANT = 0.01;
/** What rounding an angle to two decimals leaves. */
const SAME_AXIS = 0.0002;

/** The nearest axes of the same handedness that only swap and flip x and y. */
function nearestSquare(axes: Axes): Axes {
	const { a, b, c, d } = axes;
	const hand = Math.sign(determinant(axes)) || 1;
	// The margin settles a tie the same way from both sides.
	if (Math.abs(a) + Math.abs(d) >= 0.999 * (Math.abs(b) + Math.abs(c))) {
		const sign = Math.sign(a + hand * d) || 1;
		return { a: sign, b: 0, c: 0, d: hand * sign };
	}
	const sign = Math.sign(b - hand * c) || 1;
	return { a: 0, b: sign, c: -hand * sign, d: 0 };
}

function inverse(axes: Axes): Axes {
	const area = determinant(axes);
	return { a: axes.d / area, b: -axes.b / area, c: -axes.c / area, d: axes.a / area };
}

/** A bone that is flat in the setup pose has no axes, so it is taken at its full size. */
const setupAxes = memoised((rig: Rig) => {
	const transforms: WorldTransform[] = [];
	for (const bone of rig.bones.all) {
		const pose = setupPoseOf(bone);
		const parent = bone.parent && transforms[bone.parent.index];
		const whole = worldTransformOf({ ...pose, scaleX: pose.scaleX || 1, scaleY: pose.scaleY || 1 }, parent);
		transforms.push(Math.abs(determinant(whole)) > 1e-12 ? whole : { ...whole, ...WORLD_AXES });
	}
	return transforms;
});
