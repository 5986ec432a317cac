import { computed, type ReadonlySignal } from "@preact/signals";
import type { Moment } from "../../../core/protocol/problem";
import type { Frame, FrameSlot } from "../../../runtime/frame";
import { boneEnds, drawBones } from "../../stage/overlays/bones";
import type { Pen } from "../../stage/overlays/pen";
import { dots, hullOf, pointsAt, polygons } from "../../stage/overlays/shapes";
import { type Point, screenPoints, type Viewport } from "../../state/viewport";
import type { Problems } from "./problems";

/** Marks the torn vertices, the folded triangles, or else the slot and the bone that are at fault. */
export function drawMoment(pen: Pen, frame: Frame, moment: Moment): void {
	const color = pen.theme.problem;
	const { vertices = [], triangles = [] } = moment;
	const slot = slotOf(frame, moment);
	drawBones(pen, bonesOf(frame, moment), color);
	if (!slot) return;
	const points = pen.project(slot.vertices);
	if (vertices.length + triangles.length === 0) pen.stroke(hullOf(slot, points), { color, width: 2, halo: true });

	const folded = polygons(triangles.map((triangle) => pointsAt(points, cornersOf(slot, triangle))));
	pen.fill(folded, color, 0.4);
	pen.stroke(folded, { color, width: 1.5 });

	const torn = pointsAt(points, vertices);
	pen.stroke(dots(torn, 6.5), { color, width: 2, halo: true });
	pen.mark(dots(torn, 2.75), color);
}

/** Where on the stage `drawMoment` puts its marks. */
export function markedPoints(viewport: Viewport, frame: Frame, moment: Moment): Point[] {
	const { vertices = [], triangles = [] } = moment;
	const slot = slotOf(frame, moment);
	const points = screenPoints(viewport, slot?.vertices ?? []);
	const atFault = [...vertices, ...triangles.flatMap((triangle) => (slot ? cornersOf(slot, triangle) : []))];
	return [
		...bonesOf(frame, moment).flatMap((bone) => boneEnds(viewport, bone)),
		...(atFault.length > 0 ? pointsAt(points, atFault) : points),
	];
}

/** The last and the first frame of a loop. */
type Seam = readonly [end: Frame, start: Frame];

/** The seam of the problem at the cursor, if it has one. */
export function seamOf({ session, atCursor }: Problems): ReadonlySignal<Seam | undefined> {
	const skins = computed(() => session.picture.value?.request.skins);
	const posed = session.query(() => {
		const [moment, rig] = [atCursor.value?.moment, session.loader.ready.value];
		if (!moment?.seam || !rig?.durations.has(moment.animation)) return null;
		const request = { animation: moment.animation, skins: skins.value ?? [] };
		return async () => {
			const frameAt = async (time: number): Promise<Frame> =>
				(await rig.poser.call("pose", { ...request, time })).frame;
			return { moment, seam: [await frameAt(moment.time), await frameAt(0)] as const };
		};
	});
	return computed(() => {
		const answer = posed.value.value;
		return answer?.moment === atCursor.value?.moment ? answer?.seam : undefined;
	});
}

/** Shows where the bone or the slot starts, and the jump that it makes there from the end. */
export function drawSeam(pen: Pen, [end, start]: Seam, moment: Moment): void {
	const color = pen.theme.problem;
	const [from, to] = [markedPoints(pen.viewport, end, moment), markedPoints(pen.viewport, start, moment)];
	const slot = slotOf(start, moment);
	const dashed = { color, width: 1.5, dash: [4, 3], halo: true };
	if (slot) pen.stroke(hullOf(slot, pen.project(slot.vertices)), dashed);
	const bones = bonesOf(start, moment).map((bone) => boneEnds(pen.viewport, bone));
	pen.stroke(polygons(bones), dashed);
	pen.stroke(
		dots(
			bones.map(([joint]) => joint),
			4,
		),
		{ color, width: 1.5, halo: true },
	);
	if (from.length === to.length) {
		pen.stroke(polygons(from.map((point, index) => [point, ...pointsAt(to, [index])])), { color, opacity: 0.8 });
	}
	const labelled = bones[0]?.[1] ?? to[0];
	if (labelled) pen.label("at 0 s", { x: labelled.x + 8, y: labelled.y - 6 }, color);
}

/** Another skin's attachment under the same key may be a link to the one at fault, and then has the same vertices. */
export function slotOf({ slots }: Frame, { attachment, slot = attachment?.slot }: Moment): FrameSlot | undefined {
	return slots.find(({ name, key }) => name === slot && (!attachment || key === attachment.key));
}

function cornersOf({ triangles }: FrameSlot, triangle: number): number[] {
	return [...triangles.subarray(triangle * 3, triangle * 3 + 3)];
}

function bonesOf({ bones }: Frame, { bone }: Moment): Frame["bones"] {
	return bones.filter(({ name }) => name === bone);
}
