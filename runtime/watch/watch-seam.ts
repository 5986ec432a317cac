import type { Pop, Seam } from "../../core/protocol/played";
import { itemAt } from "../adapters/item-at";
import type { Attachment, BoneData, WorldTransform } from "../adapters/spine-objects";
import type { Performance } from "./performance";

/** More than these are not one slip in a loop. */
const MOST_POPS = 16;

/** Finds what jumps from the last frame to the first, by far more than it moves in a frame beside the seam. */
export function watchSeam(performance: Performance, step: number): Seam[] {
	const duration = performance.animation?.duration ?? 0;
	if (!(duration > 4 * step)) return [];
	const [first, last] = [stillOf(performance, 0), stillOf(performance, duration)];
	const size = sizeOf(first);
	let sides: readonly [Still, Still] | undefined;
	/** How far something jumps, or 0 when it only carries on. */
	const jumpOf = (numbersIn: (still: Still) => ArrayLike<number> | undefined, least: number): number => {
		const gap = farthest(numbersIn(first), numbersIn(last));
		if (!(gap > least)) return 0;
		sides ??= [stillOf(performance, step), stillOf(performance, duration - step)];
		const pace = Math.min(
			farthest(numbersIn(first), numbersIn(sides[0])),
			farthest(numbersIn(last), numbersIn(sides[1])),
		);
		return gap > 2 * pace ? gap : 0;
	};

	const pops: Pop[] = [];
	const jumping = new Set<number>();
	const shown = shownBones(performance, first, last);
	for (const { data, active } of performance.bones) {
		if (data.parent && jumping.has(data.parent.index)) jumping.add(data.index);
		if (!active || jumping.has(data.index) || !shown.has(data.index)) continue;
		const distance = jumpOf((still) => endsOf(still, data, data.length || size / 10), size / 100);
		if (!distance) continue;
		jumping.add(data.index);
		if (pops.length > MOST_POPS) return [];
		pops.push({ of: "bone", bone: data.name, distance, drivers: performance.driversOf([data.name]) });
	}
	for (const [place, { data }] of performance.slots.entries()) {
		const [from, to, slot] = [itemAt(last.slots, place), itemAt(first.slots, place), data.name];
		const vertices = ({ slots }: Still): Float32Array | undefined =>
			slots[place]?.attachment === to.attachment ? slots[place]?.vertices : undefined;
		if (!from.isVisible && !to.isVisible) continue;
		if (from.attachment !== to.attachment) pops.push({ of: "attachment", slot });
		else if (jumpOf(({ slots }) => slots[place]?.color, 0.1)) pops.push({ of: "color", slot });
		else if (from.isVisible && to.isVisible && (from.isDeformed || to.isDeformed)) {
			const distance = jumpOf(vertices, size / 100);
			if (distance) pops.push({ of: "shape", slot, distance });
		}
	}
	return pops.length > 0 && pops.length <= MOST_POPS ? [{ kind: "seam", ...performance.seenAt(duration), pops }] : [];
}

/** One frame, copied out of the skeleton. */
interface Still {
	readonly bones: readonly WorldTransform[];
	readonly slots: readonly {
		readonly attachment: Attachment | null;
		readonly isVisible: boolean;
		readonly isDeformed: boolean;
		readonly color: readonly number[];
		readonly vertices: Float32Array | undefined;
	}[];
}

function stillOf(performance: Performance, time: number): Still {
	performance.jumpTo(time);
	return {
		bones: performance.bones.map(({ world: { a, b, c, d, worldX, worldY } }) => ({ a, b, c, d, worldX, worldY })),
		slots: performance.slots.map(({ data, pose }) => {
			const shape = performance.skeleton.shape(data.index);
			const { r, g, b, a } = pose.color;
			return {
				attachment: pose.getAttachment(),
				isVisible: shape?.surface !== undefined && a > 0.01 && hasSize(shape.vertices),
				isDeformed: pose.deform.length > 0,
				color: [r * a, g * a, b * a, a],
				vertices: shape?.vertices,
			};
		}),
	};
}

function hasSize(vertices: Float32Array): boolean {
	for (let at = 2; at < vertices.length; at++) {
		if (Math.abs((vertices[at] ?? 0) - (vertices[at % 2] ?? 0)) > 0.01) return true;
	}
	return false;
}

/** The bones that carry something which shows on both sides of the seam; or all of them, in a rig with no images. */
function shownBones({ bones, slots }: Performance, first: Still, last: Still): ReadonlySet<number> {
	if (slots.length === 0) return new Set(bones.keys());
	const shown = new Set<number>();
	for (const [place, { data }] of slots.entries()) {
		if (!first.slots[place]?.isVisible || !last.slots[place]?.isVisible) continue;
		// Weights are a count, then that many bones, for each vertex.
		const weights = first.slots[place]?.attachment?.bones ?? [1, data.boneData.index];
		for (let at = 0; at < weights.length; ) {
			for (let left = itemAt(weights, at++); left > 0; left--) shown.add(itemAt(weights, at++));
		}
	}
	// The loop also visits the bones that it adds.
	for (const bone of shown) shown.add(itemAt(bones, bone).data.parent?.index ?? bone);
	return shown;
}

/** A bone's origin and the ends of its two axes, with its parent's place and turn taken away. */
function endsOf({ bones }: Still, { index, parent }: BoneData, reach: number): number[] {
	const { a, b, c, d, worldX, worldY } = itemAt(bones, index);
	const above = parent ? itemAt(bones, parent.index) : undefined;
	const turn = above ? Math.atan2(above.c, above.a) : 0;
	const cos = Math.cos(turn);
	const sin = Math.sin(turn);
	const ends: number[] = [];
	const place = (u: number, v: number): void => {
		const right = worldX + a * u + b * v - (above?.worldX ?? 0);
		const up = worldY + c * u + d * v - (above?.worldY ?? 0);
		ends.push(right * cos + up * sin, up * cos - right * sin);
	};
	place(0, 0);
	place(reach, 0);
	place(0, reach / 2);
	return ends;
}

/** The longer side of the box around the bones and all that shows. */
function sizeOf({ bones, slots }: Still): number {
	const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
	const include = (x: number, y: number): void => {
		box.left = Math.min(box.left, x);
		box.right = Math.max(box.right, x);
		box.bottom = Math.min(box.bottom, y);
		box.top = Math.max(box.top, y);
	};
	for (const { worldX, worldY } of bones) include(worldX, worldY);
	for (const { isVisible, vertices } of slots) {
		for (let at = 0; isVisible && vertices && at < vertices.length; at += 2)
			include(vertices[at] ?? 0, vertices[at + 1] ?? 0);
	}
	return Math.max(box.right - box.left, box.top - box.bottom, 1);
}

/** The longest way that one of the x, y pairs goes. */
function farthest(from: ArrayLike<number> = [], to: ArrayLike<number> = []): number {
	let most = 0;
	for (let at = 0; at < Math.min(from.length, to.length); at += 2) {
		most = Math.max(most, ((to[at] ?? 0) - (from[at] ?? 0)) ** 2 + ((to[at + 1] ?? 0) - (from[at + 1] ?? 0)) ** 2);
	}
	return Math.sqrt(most);
}
