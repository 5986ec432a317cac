import type { Motion } from "../../motion/motion";
import type { DeformTimeline } from "../../rig/deform";
import { attachmentAddressOf, type Key } from "../../rig/timelines";
import { loopDoesNotClose } from "../motion/loop-does-not-close";
import type { Report } from "../rule";

/** What every report on a deform key has: where the preview shows it, and that it is why its loop does not close. */
export function aboutKey(
	motion: Motion,
	{ timeline }: DeformTimeline,
	key: Key,
	vertices: Iterable<number>,
): Pick<Report, "moment" | "explains"> {
	const attachment = attachmentAddressOf(timeline);
	return {
		moment: { ...motion.momentOf(timeline, key.time), attachment, vertices: [...new Set(vertices)] },
		explains: { within: [timeline.node], codes: [loopDoesNotClose.code] },
	};
}
