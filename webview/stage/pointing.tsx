import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { RevealTarget, Subject } from "../../core/protocol/subject";
import { isVisibleSurface } from "../../runtime/drawing/bounds";
import { addressOf } from "../../runtime/frame";
import { callHost } from "../host";
import { viewport } from "../state/camera";
import { selectedBone } from "../state/highlight";
import { type Picture, picture, subjectSlot } from "../state/picture";
import { isShown } from "../state/view-options";
import { type Gesture, panTool } from "./gestures";
import { drawBones } from "./overlays/bones";
import type { Pen } from "./overlays/pen";
import { numberedSlots } from "./overlays/rig-aids";
import { dots, hullOf, pointsAt } from "./overlays/shapes";
import { boneWeights } from "./overlays/weights";
import { hasNoArt } from "./overlays/wireframes";
import { type Pickable, type Picked, pick } from "./pick";
import { slotCovers } from "./slot-covers";
import type { Point } from "./viewport";

/** Where the pointer rests on the stage. Null while it is elsewhere, or is dragging. */
export const pointer = signal<Point | null>(null);

const hovered = computed((): Picked | null => pointer.value && pickAt(pointer.value));

export function pickAt(at: Point): Picked | null {
	return picture.value && pick(pickable(picture.value), viewport.value, at);
}

/** A click moves the cursor to what was clicked, and a drag pans. */
export function revealTool(start: Point): Gesture {
	return {
		...panTool(start),
		click(at: Point): void {
			const picked = pickAt(at);
			if (!picked) return;
			if ("bone" in picked) selectedBone.value = picked.bone.name;
			void callHost("reveal", { target: targetOf(picked, picture.value?.subject), follow: false });
		},
	};
}

export function drawHovered(pen: Pen): void {
	const picked = hovered.value;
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

export function HoverTip(): JSX.Element | null {
	const [picked, at] = [hovered.value, pointer.value];
	if (!picked || !at) return null;
	const { width } = viewport.value;
	const side = at.x > width / 2 ? { right: `${width - at.x + 8}px` } : { left: `${at.x + 8}px` };
	return (
		<div class="hover-tip" role="tooltip" style={{ ...side, top: `${Math.max(2, at.y - 30)}px` }}>
			{nameOf(picked)}
		</div>
	);
}

function pickable(shown: Picture): Pickable {
	const { frame } = shown;
	const showsBones = isShown("bones") || isShown("weights") || hasNoArt(frame);
	const targets = new Set(isShown("targets") ? frame.constraints.map(({ target }) => target) : []);
	const bones = frame.bones.filter(
		(bone, index) => bone.active && (showsBones || targets.has(index) || bone.name === shown.subject?.bone),
	);
	const showsMeshes = isShown("triangles") || isShown("hulls");
	const kinds = {
		region: false,
		mesh: showsMeshes,
		boundingbox: isShown("boundingBoxes"),
		clipping: isShown("clipping"),
		path: isShown("paths"),
		point: isShown("points"),
	};
	const outlined = frame.slots.filter((slot) => kinds[slot.kind] && (slot.kind !== "mesh" || isVisibleSurface(slot)));
	const numbered = isShown("vertexNumbers") ? numberedSlots(shown) : [];
	const weighted = frame.slots.filter(({ name }) => boneWeights.value.value?.get(name)?.some((weight) => weight > 0));
	const focused = [subjectSlot(shown) ?? []].flat().filter(({ kind }) => kind !== "region");
	return { frame, bones, marked: [...outlined, ...numbered, ...weighted, ...focused], covers: slotCovers };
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

function nameOf(picked: Picked): string {
	if ("bone" in picked) return `Bone ${picked.bone.name}`;
	const { slot, vertex } = picked;
	if (vertex === undefined) return slot.key === slot.name ? `Slot ${slot.name}` : `Slot ${slot.name} · ${slot.key}`;
	const weight = boneWeights.value.value?.get(slot.name)?.[vertex];
	const share = weight === undefined ? "" : ` · ${Math.round(weight * 100)}% ${selectedBone.value}`;
	return `Vertex ${vertex} of ${slot.key}${share}`;
}
