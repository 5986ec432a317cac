import { canDrawArt, pageImages } from "../../state/page-images";
import type { Picture } from "../../state/picture";
import { isVisibleSurface } from "../bounds";
import { drawBones } from "./bones";
import type { Pen } from "./pen";
import { hullOf, trianglesOf } from "./shapes";

/** Stands in for art that is missing: a wireframe for each attachment without an image, and bones when none has one. */
export function drawWireframes(pen: Pen, { frame }: Picture): void {
	const pages = canDrawArt.value ? pageImages.value : [];
	const surfaces = frame.slots.filter(isVisibleSurface);
	const bare = surfaces.filter(({ mesh }) => mesh === null || !pages[mesh.page]);
	for (const slot of bare) {
		const points = pen.project(slot.vertices);
		const hull = hullOf(slot, points);
		pen.fill(hull, pen.theme.wire, 0.06);
		if (slot.kind === "mesh") pen.stroke(trianglesOf(slot, points), { color: pen.theme.wire, opacity: 0.25 });
		pen.stroke(hull, { color: pen.theme.wire, opacity: 0.8 });
	}
	if (bare.length === surfaces.length) drawBones(pen, frame.bones, pen.theme.bone);
}
