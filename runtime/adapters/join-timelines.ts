import { itemAt } from "./item-at";
import type { Timeline } from "./spine-objects";

/** In `curves`, a key's entry is this plus the place of its Bézier's points. Less stands for linear or stepped. */
const BEZIER = 2;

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

/** A CurveTimeline with the class and the target of one, and the keys of another. */
export function withKeysOf(
	timeline: Timeline,
	{ frames, curves, vertices }: Pick<Timeline, "frames" | "curves" | "vertices">,
): Timeline {
	const copy = Object.create(Object.getPrototypeOf(timeline));
	return Object.assign(copy, timeline, { frames, curves }, timeline.vertices && { vertices });
}
