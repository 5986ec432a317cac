import type { Axes, WorldTransform } from "../protocol/world-transform";
import { inheritOf } from "./inherit";
import type { Bone } from "./rig";

/** A bone's place within its parent, in the format's own fields. Angles are in degrees. */
export interface LocalPose {
	x: number;
	y: number;
	rotation: number;
	scaleX: number;
	scaleY: number;
	shearX: number;
	shearY: number;
	inherit: string;
}

export function setupPoseOf(bone: Bone): LocalPose {
	const read = (name: string, absent = 0): number => {
		const written = bone.node.numberOr(name, absent);
		return Number.isNaN(written) ? absent : written;
	};
	return {
		x: read("x"),
		y: read("y"),
		rotation: read("rotation"),
		scaleX: read("scaleX", 1),
		scaleY: read("scaleY", 1),
		shearX: read("shearX"),
		shearY: read("shearY"),
		inherit: inheritOf(bone),
	};
}

/** Where a bone is in the world, before constraints. A root has no parent, and so nothing to inherit. */
export function worldTransformOf(pose: LocalPose, parent: WorldTransform | undefined): WorldTransform {
	if (!parent) return placed(ownAxes(pose, pose.rotation), pose.x, pose.y);
	const { a, b, c, d, x, y } = parent;
	return placed(inheritedAxes(pose, parent), a * pose.x + b * pose.y + x, c * pose.x + d * pose.y + y);
}

function placed({ a, b, c, d }: Axes, x: number, y: number): WorldTransform {
	return { a, b, c, d, x, y };
}

function inheritedAxes(pose: LocalPose, parent: Axes): Axes {
	switch (pose.inherit.toLowerCase()) {
		case "onlytranslation":
			return ownAxes(pose, pose.rotation);
		case "norotationorreflection":
			return withParentsStretch(pose, parent);
		case "noscale":
			return product(unscaledFrame(pose, parent, determinant(parent) < 0 ? -1 : 1), ownAxes(pose, 0));
		case "noscaleorreflection":
			return product(unscaledFrame(pose, parent, 1), ownAxes(pose, 0));
		default:
			return product(parent, ownAxes(pose, pose.rotation));
	}
}

function ownAxes({ scaleX, scaleY, shearX, shearY }: LocalPose, rotation: number): Axes {
	const [alongX, alongY] = [(rotation + shearX) * RADIANS, (rotation + 90 + shearY) * RADIANS];
	return {
		a: Math.cos(alongX) * scaleX,
		b: Math.cos(alongY) * scaleY,
		c: Math.sin(alongX) * scaleX,
		d: Math.sin(alongY) * scaleY,
	};
}

/** The bone is stretched along and across its parent's x axis, but not turned with it. */
function withParentsStretch(pose: LocalPose, parent: Axes): Axes {
	const { a, b, c, d } = parent;
	const squaredLength = a * a + c * c;
	if (squaredLength <= SHORTEST_SQUARED_AXIS) {
		return product({ a: 0, b: -b, c: 0, d }, ownAxes(pose, pose.rotation - 90 + Math.atan2(d, b) / RADIANS));
	}
	const across = Math.abs(determinant(parent)) / squaredLength;
	return product({ a, b: -c * across, c, d: a * across }, ownAxes(pose, pose.rotation - Math.atan2(c, a) / RADIANS));
}

/** Square axes of length 1, whose x points where the parent sends the bone's direction. */
function unscaledFrame({ rotation }: LocalPose, { a, b, c, d }: Axes, handedness: number): Axes {
	const [cos, sin] = [Math.cos(rotation * RADIANS), Math.sin(rotation * RADIANS)];
	const [towardsX, towardsY] = [a * cos + b * sin, c * cos + d * sin];
	const length = Math.hypot(towardsX, towardsY);
	const [x, y] = length > SHORTEST_AXIS ? [towardsX / length, towardsY / length] : [0, 0];
	return { a: x, b: -y * handedness, c: y, d: x * handedness };
}

export function product(outer: Axes, inner: Axes): Axes {
	return {
		a: outer.a * inner.a + outer.b * inner.c,
		b: outer.a * inner.b + outer.b * inner.d,
		c: outer.c * inner.a + outer.d * inner.c,
		d: outer.c * inner.b + outer.d * inner.d,
	};
}

export function determinant({ a, b, c, d }: Axes): number {
	return a * d - b * c;
}

const RADIANS = Math.PI / 180;
/** Below these, the runtimes take a parent's axis to have no direction. */
const SHORTEST_AXIS = 0.00001;
const SHORTEST_SQUARED_AXIS = 0.0001;
