import { quote } from "../../base/wording";
import type { Fix, TextEdit } from "../../protocol/problem";
import { HANDLE_ROUNDING, type Segment, segmentsOf } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { type Timeline, timelineAround, timelinesOf } from "../../rig/timelines";
import { FLAG_DEFORM } from "../example-places";
import { areTooManyToRewrite, handleScaleOf, movedHandles } from "../motion/key-edits";
import type { Rule } from "../rule";

export const curveHandleOutsideSegment: Rule = {
	code: "curve-handle-outside-segment",
	severity: "warning",
	effect: "misplays",
	what: "A deform curve has a handle before its key or after the next one. On other timelines it is a suspicion, and only when the first handle is before its key or the second after the next, which the editor never exports.",
	why: "Handles are in absolute seconds, so they go stale when a key is moved, and the ease is wrong.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.5, 0, 1.5, 1 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 1 } ]',
	},
	check: {
		bezierSegment(segment, { rig, report }): void {
			if (!hasStrayHandle(segment)) return;
			const { kind, key, next, curve, handles = [] } = segment;
			const stray = [handles[0], handles[2]].find(
				(x = 0) => x < key.time - HANDLE_ROUNDING || x > next.time + HANDLE_ROUNDING,
			);
			report({
				at: curve,
				severity: kind.name === "deform" ? "warning" : "suspicion",
				message: `A handle is at ${stray} s, but this curve runs from ${key.time} s to ${next.time} s; the ease is wrong.`,
				explains: { within: key.node.parent ? [key.node.parent] : [], codes: EFFECTS },
				fix: () => refitted([timelineAround(rig, curve) ?? []].flat(), rig),
			});
		},
		motion({ animation, timelines }, { rig, report }): void {
			if (!wasRetimed(timelines, rig)) return;
			report({
				at: animation.node,
				part: "name",
				severity: "suspicion",
				message: `In most timelines of ${quote(animation.name)}, the keys have moved and their handles have not; the eases are wrong.`,
				explains: { within: [animation.node], codes: EFFECTS },
				// The keys are read again, since they take three times their text.
				fix: areTooManyToRewrite(timelines) ? undefined : () => refitted(timelinesOf(rig, animation), rig),
			});
		},
	},
};

/** One problem stands for all the stale curves of a timeline, or of a retimed animation. */
const EFFECTS = ["curve-handle-outside-segment", "curve-handles-left-behind"];

/**
 * The editor keeps the first handle after its key, and the second before the next key. Each may reach past the other
 * key, but never on a deform.
 */
function hasStrayHandle({ kind, key, next, handles }: Segment): boolean {
	if (!handles || !(key.time < next.time)) return false;
	const from = key.time - HANDLE_ROUNDING;
	const to = next.time + HANDLE_ROUNDING;
	return handles[0] < from || handles[2] > to || ((handles[0] > to || handles[2] < from) && kind.name === "deform");
}

/** A retime moves the last keys furthest, and moves them all, so the last curves of a few timelines tell. */
function wasRetimed(timelines: readonly Timeline[], { version }: Rig): boolean {
	let [curves, stale] = [0, 0];
	for (const { kind, keys } of timelines) {
		const [last] = keys.at(-2)?.curve ? segmentsOf({ kind, keys: keys.slice(-2) }, version) : [];
		if (last?.handles) curves++;
		if (last && hasStrayHandle(last)) stale++;
		if (curves - stale > 4 + stale) return false;
	}
	return stale > 1 && stale > curves / 2;
}

function refitted(timelines: readonly Timeline[], { version }: Pick<Rig, "version">): Fix | undefined {
	if (areTooManyToRewrite(timelines)) return undefined;
	const edits = timelines.flatMap((timeline) => refit(segmentsOf(timeline, version)));
	return { title: "Move the handles between their keys", safe: false, edits };
}

/** When one factor puts every handle back, the whole timeline was retimed, and each ease keeps its shape. */
function refit(segments: readonly Segment[]): TextEdit[] {
	const scale = handleScaleOf(segments);
	const fitsOnceScaled = ({ handles, ...segment }: Segment): boolean =>
		!handles || !hasStrayHandle({ ...segment, handles: [handles[0] / scale, 0, handles[2] / scale, 0] });
	if (scale > 0 && Math.abs(scale - 1) > 0.1 && segments.every(fitsOnceScaled))
		return segments.flatMap((segment) => movedHandles(segment, (x) => x / scale));
	return segments.filter(hasStrayHandle).flatMap(evenHandles);
}

/** At a third and two thirds of the way, where the editor puts them. */
function evenHandles(segment: Segment): TextEdit[] {
	const { key, next } = segment;
	return movedHandles(segment, (_, isSecond) => key.time + ((next.time - key.time) * (isSecond ? 2 : 1)) / 3);
}
