import type { Pop, Seam } from "../../core/protocol/played";
import { itemAt } from "../adapters/item-at";
import type { Attachment, BoneData } from "../adapters/spine-objects";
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
	/** a, b, c, d, x and y. */
	readonly bones: readonly (readonly number[])[];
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
		bones: performance.bones.map(({ world: { a, b, c, d, worldX, worldY } }) => [a, b, c, d, worldX, worldY]),
		slots: performance.slots.map(({ data, pose }) => {
			const shape = performance.skeleton.shape(data.index);
			const { r, g, b, a } = pose.color;
			const hasSize = shape?.vertices.some((value, index, all) => Math.abs(value - (all[index % 2] ?? 0)) > 0.01);
			return {
				attachment: pose.getAttachment(),
				isVisible: shape?.surface !== undefined && a > 0.01 && hasSize === true,
				isDeformed: pose.deform.length > 0,
				color: [r * a, g * a, b * a, a],
				vertices: shape?.vertices,
			};
		}),
	};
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
	const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = itemAt(bones, index);
	const [alongX = 1, , alongY = 0, , fromX = 0, fromY = 0] = parent ? itemAt(bones, parent.index) : [];
	const turn = Math.atan2(alongY, alongX);
	const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
	const placed = (u: number, v: number): number[] => {
		const [right, up] = [x + a * u + b * v - fromX, y + c * u + d * v - fromY];
		return [right * cos + up * sin, up * cos - right * sin];
	};
	return [...placed(0, 0), ...placed(reach, 0), ...placed(0, reach / 2)];
}

/** The longer side of the box around the bones and all that shows. */
function sizeOf({ bones, slots }: Still): number {
	const points = [
		bones.flatMap((bone) => bone.slice(4)),
		...slots.flatMap((it) => (it.isVisible && it.vertices ? [it.vertices] : [])),
	];
	const sideOf = (axis: number): number => {
		let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
		for (const numbers of points) {
			for (let at = axis; at < numbers.length; at += 2) {
				least = Math.min(least, numbers[at] ?? 0);
				most = Math.max(most, numbers[at] ?? 0);
			}
		}
		return most - least;
	};
	return Math.max(sideOf(0), sideOf(1), 1);
}

/** The longest way that one of the x, y pairs goes. */
function farthest(from: ArrayLike<number> = [], to: ArrayLike<number> = []): number {
	let most = 0;
	for (let at = 0; at < Math.min(from.length, to.length); at += 2) {
		most = Math.max(most, ((to[at] ?? 0) - (from[at] ?? 0)) ** 2 + ((to[at + 1] ?? 0) - (from[at + 1] ?? 0)) ** 2);
	}
	return Math.sqrt(most);
}
