import type { Frame, FrameSlot } from "../frame";

/** A rectangle of the world, whose y points up. */
export interface Bounds {
	readonly left: number;
	readonly right: number;
	readonly bottom: number;
	readonly top: number;
}

/** Around what can be seen in the frames: their surfaces or, failing those, their bones. */
export function boundsOf(frames: readonly Frame[]): Bounds {
	const surfaces = frames.flatMap((frame) => frame.slots.filter(isVisibleSurface).map((slot) => slot.vertices));
	const bones = frames.flatMap((frame) =>
		frame.bones.filter((bone) => bone.active).map(({ x, y, a, c, length }) => [x, y, x + a * length, y + c * length]),
	);
	return around(surfaces) ?? around(bones) ?? { left: 0, right: 0, bottom: 0, top: 0 };
}

export function isVisibleSurface(slot: FrameSlot): boolean {
	return slot.triangles.length > 0 && slot.color[3] > 0;
}

function around(pointLists: readonly ArrayLike<number>[]): Bounds | undefined {
	let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
	for (const points of pointLists) {
		for (let index = 0; index < points.length; index += 2) {
			const x = points[index] ?? NaN;
			const y = points[index + 1] ?? NaN;
			if (!Number.isFinite(x + y)) continue;
			left = Math.min(left, x);
			right = Math.max(right, x);
			bottom = Math.min(bottom, y);
			top = Math.max(top, y);
		}
	}
	return left <= right ? { left, right, bottom, top } : undefined;
}
