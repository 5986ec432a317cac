import { BEZIER, BEZIER_SIZE } from "./curve-layout";
import { withKeysOf } from "./join-timelines";
import type { Timeline } from "./spine-objects";

/** The timeline with only its keys from `first` up to `end`. */
export function sliceTimeline(timeline: Timeline, first: number, end: number): Timeline {
	const entries = timeline.getFrameEntries();
	return withKeysOf(timeline, {
		frames: (timeline.frames as Float32Array).subarray(first * entries, end * entries),
		curves: timeline.curves && sliceCurves(timeline.curves as Float32Array, first, end, Math.max(1, entries - 1)),
		vertices: timeline.vertices?.slice(first, end),
		attachmentNames: timeline.attachmentNames?.slice(first, end),
		drawOrders: timeline.drawOrders?.slice(first, end),
		events: timeline.events?.slice(first, end),
	});
}

function sliceCurves(curves: Float32Array, first: number, end: number, mostChannels: number): Float32Array {
	const types = curves.subarray(first, end);
	const isBezier = (type: number): boolean => type >= BEZIER;
	const [firstBezier, lastBezier] = [types.find(isBezier), types.findLast(isBezier)];
	if (!firstBezier || !lastBezier) return types;
	const points = curves.subarray(firstBezier - BEZIER, lastBezier - BEZIER + mostChannels * BEZIER_SIZE);
	const slice = new Float32Array(types.length + points.length);
	slice.set(types.map((type) => (isBezier(type) ? type - firstBezier + BEZIER + types.length : type)));
	slice.set(points, types.length);
	return slice;
}
