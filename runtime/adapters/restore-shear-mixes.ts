import type * as Spine from "spine-core-4.2";
import type { ClassicSpine } from "./classic-skeleton";

/** SkeletonJson of 4.0 to 4.2 gives every key of a transform timeline the first one's shear mix. This puts back their own. */
export function restoreShearMixes(spine: ClassicSpine, { timelines }: Spine.Animation, json: AnimationJson): void {
	const keyLists = Object.values(json.transform ?? {}).filter((keys) => keys?.[0]);
	const transforms = timelines.filter((timeline) => timeline instanceof spine.TransformConstraintTimeline);
	for (const [index, timeline] of transforms.entries()) {
		const keys = keyLists[index] ?? [];
		let curves = 0;
		for (const [frame, { time = 0, mixShearY = 1, curve }] of keys.entries()) {
			timeline.frames[(frame + 1) * timeline.getFrameEntries() - 1] = mixShearY;
			const next = keys[frame + 1];
			if (!next || !Array.isArray(curve)) continue;
			const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = curve.slice(4 * SHEAR);
			const end = [next.time ?? 0, next.mixShearY ?? 1] as const;
			timeline.setBezier(curves++ * CHANNELS + SHEAR, frame, SHEAR, time, mixShearY, x1, y1, x2, y2, ...end);
		}
	}
}

interface AnimationJson {
	readonly transform?: Readonly<Record<string, readonly TransformKey[] | null>>;
}

interface TransformKey {
	readonly time?: number;
	readonly mixShearY?: number;
	readonly curve?: string | number[];
}

const CHANNELS = 6;
/** The last channel. */
const SHEAR = 5;
