import type { Motion } from "../../motion/motion";
import type { Moment } from "../../protocol/problem";
import type { DeformTimeline } from "../../rig/deform";
import { attachmentAddressOf, type Key } from "../../rig/timelines";

/** Where the preview shows a deform key's problem. */
export function momentOf(
	{ animation }: Motion,
	{ timeline }: DeformTimeline,
	{ time }: Key,
	vertices: Iterable<number>,
): Moment {
	return {
		animation: animation.name,
		time,
		attachment: attachmentAddressOf(timeline),
		vertices: [...new Set(vertices)],
	};
}
