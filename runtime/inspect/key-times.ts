import { shortestFloat32 } from "../../core/base/float32";
import { itemAt } from "../adapters/item-at";
import type { Timeline } from "../adapters/spine-objects";

export function keyTimes(timeline: Timeline): number[] {
	const entries = timeline.getFrameEntries();
	return Array.from({ length: timeline.frames.length / entries }, (_, key) =>
		shortestFloat32(itemAt(timeline.frames, key * entries)),
	);
}
