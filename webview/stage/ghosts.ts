import { FrameComparer } from "../../runtime/diff/frame-comparer";
import { DEFAULT_TOLERANCE } from "../../runtime/diff/rig-diff";
import { isVisibleSurface } from "../../runtime/drawing/bounds";
import type { Frame } from "../../runtime/frame";
import type { Pen, Stroke } from "./overlays/pen";
import { hullOf } from "./overlays/shapes";

/** Another rig's pose, with only the slots that differ from those on show. */
export function differingSlots(ghost: Frame, shown: Frame): Frame {
	const comparer = new FrameComparer(DEFAULT_TOLERANCE);
	const now = new Map(shown.slots.map((slot) => [slot.name, slot]));
	const slots = ghost.slots.filter((other) => {
		const slot = now.get(other.name);
		if (!slot) return true;
		const { move, findings } = comparer.compare([
			{ ...ghost, bones: [], slots: [other] },
			{ ...shown, bones: [], slots: [slot] },
		]);
		return (move?.size ?? 0) > DEFAULT_TOLERANCE || findings.some(({ kind }) => kind === "attachment");
	});
	return { ...ghost, slots };
}

/** The rig hides most of a ghost, so the ghost's outlines go on top. */
export function drawGhostOutlines(pen: Pen, ghost: Frame | undefined, stroke: Stroke): void {
	for (const slot of ghost?.slots ?? []) {
		if (!isVisibleSurface(slot) && slot.triangles.length > 0) continue;
		pen.stroke(hullOf(slot, pen.project(slot.vertices)), { dash: [4, 3], ...stroke });
	}
}
