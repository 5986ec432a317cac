import { isVisibleSurface } from "../../../runtime/drawing/bounds";
import type { Frame, FrameSlot } from "../../../runtime/frame";
import type { Picture } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import { drawBones } from "./bones";
import type { Pen } from "./pen";
import { hullOf, trianglesOf } from "./shapes";

/** Stands in for art that is missing: a wireframe for each attachment without an image, and bones when none has one. */
export function drawWireframes(pen: Pen, { frame }: Picture, session: RigSession): void {
	for (const slot of frame.slots.filter((slot) => isVisibleSurface(slot) && lacksImage(session, slot))) {
		const points = pen.project(slot.vertices);
		const hull = hullOf(slot, points);
		pen.fill(hull, pen.theme.wire, 0.06);
		if (slot.kind === "mesh") pen.stroke(trianglesOf(slot, points), { color: pen.theme.wire, opacity: 0.25 });
		pen.stroke(hull, { color: pen.theme.wire, opacity: 0.8 });
	}
	if (hasNoArt(session, frame)) drawBones(pen, frame.bones, pen.theme.bone);
}

export function hasNoArt(session: RigSession, { slots }: Frame): boolean {
	const surfaces = slots.filter((slot) => slot.triangles.length > 0);
	// An animation that hides everything for a moment must not flash the bones.
	return surfaces.length > 0
		? surfaces.every((slot) => lacksImage(session, slot))
		: session.pageImages.value.length === 0;
}

function lacksImage({ canDrawArt, pageImages }: RigSession, { mesh }: FrameSlot): boolean {
	return !canDrawArt.value || mesh === null || !pageImages.value[mesh.page];
}
