import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { RevealTarget, Subject } from "../../core/protocol/subject";
import { isVisibleSurface } from "../../runtime/drawing/bounds";
import { addressOf } from "../../runtime/frame";
import { type Picture, subjectSlot } from "../state/picture";
import type { Clicked, RigSession, SessionProps } from "../state/rig-session";
import type { Point } from "../state/viewport";
import { type Gesture, panTool } from "./gestures";
import { drawBones } from "./overlays/bones";
import type { Pen } from "./overlays/pen";
import { numberedSlots } from "./overlays/rig-aids";
import { dots, hullOf, pointsAt } from "./overlays/shapes";
import { boneWeights } from "./overlays/weights";
import { hasNoArt } from "./overlays/wireframes";
import { type Pickable, type Picked, pick } from "./pick";

export function pickAt(session: RigSession, at: Point): Picked | null {
	const shown = session.picture.value;
	return shown && pick(session, pickable(session, shown), at);
}

/** A click selects what was clicked and moves the cursor there. A drag pans. */
export function revealTool(session: RigSession, start: Point): Gesture {
	return {
		...panTool(session.camera, start),
		click(at: Point): void {
			const picked = pickAt(session, at);
			session.clicked.value = picked && byName(picked);
			if (!picked) return;
			if ("bone" in picked) session.cursor.selectedBone.value = picked.bone.name;
			session.reveal(targetOf(picked, session.picture.value?.subject));
		},
	};
}

function byName(picked: Picked): Clicked {
	return "bone" in picked ? { bone: picked.bone.name } : { slot: picked.slot.name, vertex: picked.vertex };
}

/** The cursor goes to the setup data, whose marks do not show while an animation does. These always do. */
export function drawClicked(pen: Pen, { frame }: Picture, session: RigSession): void {
	const { bone, slot: slotName, vertex } = session.clicked.value ?? {};
	const bones = frame.bones.filter(({ name }) => name === bone);
	drawBones(pen, bones, pen.theme.cursor);
	const slot = frame.slots.find(({ name }) => name === slotName);
	if (!slot) return;
	const points = pen.project(slot.vertices);
	if (vertex === undefined) pen.stroke(hullOf(slot, points), { color: pen.theme.cursor, width: 2, halo: true });
	else pen.stroke(dots(pointsAt(points, [vertex]), 8), { color: pen.theme.cursor, width: 2, halo: true });
}

export function drawHovered(pen: Pen, picked: Picked | null): void {
	if (!picked) return;
	const color = pen.theme.ink;
	if ("bone" in picked) {
		drawBones(pen, [picked.bone], color);
		return;
	}
	const points = pen.project(picked.slot.vertices);
	const shape = picked.vertex === undefined ? hullOf(picked.slot, points) : dots(pointsAt(points, [picked.vertex]), 6);
	pen.stroke(shape, { color, halo: true });
}

interface HoverTipProps extends SessionProps {
	readonly pointer: ReadonlySignal<Point | null>;
	readonly hovered: ReadonlySignal<Picked | null>;
}

export function HoverTip({ session, pointer, hovered }: HoverTipProps): JSX.Element | null {
	const [picked, at] = [hovered.value, pointer.value];
	if (!picked || !at) return null;
	const { width } = session.camera.viewport.value;
	const side = at.x > width / 2 ? { right: `${width - at.x + 8}px` } : { left: `${at.x + 8}px` };
	return (
		<div class="hover-tip" role="tooltip" style={{ ...side, top: `${Math.max(2, at.y - 30)}px` }}>
			{nameOf(session, picked)}
		</div>
	);
}

function pickable(session: RigSession, shown: Picture): Pickable {
	const { options } = session;
	const { frame } = shown;
	const showsBones = options.shows("bones") || options.shows("weights") || hasNoArt(session, frame);
	const targets = new Set(options.shows("targets") ? frame.constraints.map(({ target }) => target) : []);
	const bones = frame.bones.filter(
		(bone, index) => bone.active && (showsBones || targets.has(index) || bone.name === shown.subject?.bone),
	);
	const showsMeshes = options.shows("triangles") || options.shows("hulls");
	const kinds = {
		region: false,
		mesh: showsMeshes,
		boundingbox: options.shows("boundingBoxes"),
		clipping: options.shows("clipping"),
		path: options.shows("paths"),
		point: options.shows("points"),
	};
	const outlined = frame.slots.filter((slot) => kinds[slot.kind] && (slot.kind !== "mesh" || isVisibleSurface(slot)));
	const numbered = options.shows("vertexNumbers") ? numberedSlots(shown) : [];
	const weighted = frame.slots.filter(({ name }) =>
		boneWeights(session)
			.value.value?.get(name)
			?.some((weight) => weight > 0),
	);
	const focused = [subjectSlot(shown) ?? []].flat().filter(({ kind }) => kind !== "region");
	return { frame, bones, marked: [...outlined, ...numbered, ...weighted, ...focused] };
}

function targetOf(picked: Picked, subject: Subject | null | undefined): RevealTarget {
	if ("bone" in picked) return { bone: picked.bone.name };
	const { slot, vertex } = picked;
	if (vertex === undefined) return { slot: slot.name };
	const { timeline, attachment } = subject ?? {};
	if (timeline?.kind === "deform" && timeline.keyIndex !== undefined && attachment?.slot === slot.name) {
		return { attachment, vertex, deformKey: `${timeline.pointer}/${timeline.keyIndex}` };
	}
	return { attachment: addressOf(slot), vertex };
}

function nameOf(session: RigSession, picked: Picked): string {
	if ("bone" in picked) return `Bone ${picked.bone.name}`;
	const { slot, vertex } = picked;
	if (vertex === undefined) return slot.key === slot.name ? `Slot ${slot.name}` : `Slot ${slot.name} · ${slot.key}`;
	const weight = boneWeights(session).value.value?.get(slot.name)?.[vertex];
	const share = weight === undefined ? "" : ` · ${Math.round(weight * 100)}% ${session.cursor.selectedBone.value}`;
	return `Vertex ${vertex} of ${slot.key}${share}`;
}
