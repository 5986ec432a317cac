import { rounded } from "../../base/numbers";
import { counted, quote } from "../../base/wording";
import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { Vector } from "../../protocol/picture-intents";
import { DRAG_VERTICES } from "../../protocol/picture-intents";
import type { Axes } from "../../protocol/world-transform";
import type { Rig } from "../../rig/rig";
import { firstDeformNumber, influencesOn, readVertices } from "../../rig/vertices";
import { defineRefactoring } from "../refactoring";
import { alongAxes, decimalsAlong, refuseOtherPose } from "./axes";
import { keyShape, openDeform, shapeAt } from "./key-shape";

export const dragVertices = defineRefactoring({
	kind: "dragVertices",
	title: "Drag Vertices",
	summary: "Moves vertices of an attachment, in a deform key.",
	schema: DRAG_VERTICES,
	plan,
});

function plan(rig: Rig, { at, attachment, vertices, by, pose }: FieldsOf<typeof DRAG_VERTICES>): IntentResult {
	const deform = refuseOtherPose(rig, pose) ?? openDeform(rig, at, attachment);
	if ("refusal" in deform) return deform;
	const { layout, owner } = deform;
	const setup = readVertices(owner);
	const slotBone = { bone: rig.slots.get(attachment.slot)?.bone?.index ?? -1, weight: 1 };
	const before = shapeAt(deform, at.time);
	const shape = [...before];
	for (const vertex of new Set(vertices)) {
		if (vertex >= layout.vertexCount) {
			return { refusal: `${quote(attachment.key)} has no vertex ${vertex}.` };
		}
		const influences = setup?.weights ? influencesOn(setup, vertex) : [slotBone];
		const pulls = influences.map(({ bone, weight }) => ({ axes: pose[bone], weight }));
		const steps = stepsOf(pulls, by);
		if (steps.length === 0) return { refusal: `Vertex ${vertex} cannot move here: its bones are scaled to nothing.` };
		for (const { influence, step, decimals } of steps) {
			for (const [axis, length] of [step.x, step.y].entries()) {
				const index = firstDeformNumber(layout, vertex) + influence * 2 + axis;
				if (rounded(length, decimals) !== 0) shape[index] = rounded((before[index] ?? 0) + length, decimals);
			}
		}
	}
	const title = `Move ${counted(vertices.length, "vertex", "vertices")} of ${quote(attachment.key)}`;
	const hasMoved = shape.some((value, index) => value !== before[index]);
	return { title, edits: hasMoved ? keyShape(deform, at.time, shape) : [], sideEffects: [] };
}

interface Step {
	readonly influence: number;
	/** In that influence's bone's space. */
	readonly step: Vector;
	readonly decimals: number;
}

/**
 * A vertex is at the weighted sum of where its bones put it, so each bone takes the same step in the world. Those
 * that can move make up for those that are squashed flat.
 */
function stepsOf(pulls: readonly { readonly axes: Axes | undefined; readonly weight: number }[], by: Vector): Step[] {
	const able = pulls.flatMap(({ axes, weight }, influence) => {
		const local = axes && weight !== 0 ? alongAxes(axes, by) : undefined;
		return axes && local ? [{ influence, local, weight, decimals: decimalsAlong(axes) }] : [];
	});
	const total = able.reduce((sum, { weight }) => sum + weight, 0);
	if (Math.abs(total) < LEAST_WEIGHT) return [];
	return able.map(({ local: { x, y }, influence, decimals }) => ({
		influence,
		decimals,
		step: { x: x / total, y: y / total },
	}));
}

const LEAST_WEIGHT = 0.001;
