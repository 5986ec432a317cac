import { computed } from "@preact/signals";
import { memoised } from "../../../core/base/memoised";
import type { AttachmentAddress } from "../../../core/protocol/subject";
import { addressOf } from "../../../runtime/frame";
import type { Picture } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import { drawBones } from "./bones";
import type { Pen } from "./pen";
import { dots, pointsAt, polygons } from "./shapes";

/** By slot: the selected bone's weight on each vertex. */
export const boneWeights = memoised((session: RigSession) => {
	// As text, so that nothing is asked again for a new pose of the same meshes.
	const meshesOnShow = computed((): string => {
		const meshes = session.picture.value?.frame.slots.filter(({ kind }) => kind === "mesh") ?? [];
		return JSON.stringify(meshes.map(addressOf));
	});
	return session.query(() => {
		const [rig, bone] = [session.rig.value, session.cursor.selectedBone.value];
		if (!rig || bone === null || !session.options.shows("weights")) return null;
		const meshes: AttachmentAddress[] = JSON.parse(meshesOnShow.value);
		return async () => {
			const weights = await Promise.all(meshes.map((mesh) => rig.poser.call("weights", mesh, bone)));
			return new Map(meshes.map(({ slot }, index) => [slot, weights[index]]));
		};
	});
});

/** Shades each triangle, and colours each vertex, from blue for the least weight to red for all of it. */
export function drawWeights(pen: Pen, { frame }: Picture, session: RigSession): void {
	const { selectedBone } = session.cursor;
	if (!session.options.shows("weights")) return;
	if (selectedBone.value === null) pen.label("Click a bone to see its weights.", { x: 10, y: 30 });
	for (const { name, vertices, triangles } of frame.slots) {
		const weights = boneWeights(session).value.value?.get(name);
		if (!weights) continue;
		const points = pen.project(vertices);
		for (let first = 0; first < triangles.length; first += 3) {
			const corners = [...triangles.subarray(first, first + 3)];
			const mean = corners.reduce((sum, vertex) => sum + (weights[vertex] ?? 0), 0) / 3;
			if (mean > 0) pen.fill(polygons([pointsAt(points, corners)]), heat(mean), 0.45);
		}
		weights.forEach((weight, vertex) => {
			if (weight > 0) pen.mark(dots(pointsAt(points, [vertex]), 3), heat(weight));
		});
	}
	const selected = frame.bones.filter(({ name }) => name === selectedBone.value);
	drawBones(pen, selected, pen.theme.cursor);
}

function heat(weight: number): string {
	return `hsl(${240 * (1 - Math.min(1, weight))} 100% 50%)`;
}
