import { BEZIER } from "./curve-layout";
import { itemAt } from "./item-at";
import type { Timeline } from "./spine-objects";

/** The CurveTimeline that has all the keys of these. Each but the last ends with the key that starts the next. */
export function joinTimelines(stretches: readonly Timeline[]): Timeline {
	const first = itemAt(stretches, 0);
	const entries = first.getFrameEntries();
	const countOf = ({ frames }: Timeline): number => frames.length / entries;
	const keyCount = stretches.reduce((sum, it) => sum + countOf(it) - 1, 1);
	const frames = new Float32Array(keyCount * entries);
	const curves = new Float32Array(
		stretches.reduce((sum, it) => sum + (it.curves?.length ?? 0) - countOf(it), keyCount),
	);
	const vertices: ArrayLike<number>[] = [];
	let [key, point] = [0, keyCount];
	for (const stretch of stretches) {
		const [own, count] = [stretch.curves as Float32Array, countOf(stretch)];
		frames.set(stretch.frames, key * entries);
		for (let at = 0; at < count; at++) {
			const type = own[at] ?? 0;
			curves[key + at] = type < BEZIER ? type : type - count + point;
		}
		curves.set(own.subarray(count), point);
		for (const [at, shape] of stretch.vertices?.entries() ?? []) vertices[key + at] = shape;
		key += count - 1;
		point += own.length - count;
	}
	return withKeysOf(first, { frames, curves, vertices });
}

const KEY_FIELDS = ["frames", "curves", "vertices", "attachmentNames", "drawOrders", "events"] as const;

/** A timeline with the class and the target of one, and the keys of another. */
export function withKeysOf(timeline: Timeline, keys: Pick<Timeline, (typeof KEY_FIELDS)[number]>): Timeline {
	const copy = Object.assign(Object.create(Object.getPrototypeOf(timeline)), timeline);
	for (const field of KEY_FIELDS) if (timeline[field]) copy[field] = keys[field];
	return copy;
}
