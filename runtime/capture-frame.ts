import { memoised, memoisedByName } from "../core/base/memoised";
import type { Clipper, PosedBone, PosedSlot, Shape, SkeletonInstance, Surface } from "./adapters/adapter";
import type { Attachment, Color, SlotData } from "./adapters/spine-objects";
import type { BlendMode, DrawnMesh, Frame, FrameBone, FrameSlot, Rgba } from "./frame";
import { VERTEX, VERTEX_SIZE } from "./frame";
import type { PoseRequest } from "./poser";
import type { RuntimeRig } from "./runtime-rig";

/** Copies a posed skeleton out of its runtime. */
export function captureFrame(
	rig: RuntimeRig,
	skeleton: SkeletonInstance,
	visibility: Pick<PoseRequest, "hidden" | "solo">,
): Frame {
	const hidden = new Set(visibility.hidden);
	const solo = new Set(visibility.solo);
	const clipper = skeleton.createClipper();
	const slots: FrameSlot[] = [];
	const drawOrder = skeleton.drawOrder();
	const roomFor = sharedRoom(drawOrder);
	for (const slot of drawOrder) {
		const { index, name } = slot.data;
		const shape = hidden.has(name) ? null : skeleton.shape(index, roomFor(slot));
		if (shape && (solo.size === 0 || solo.has(name))) slots.push(captureSlot(rig, slot, shape, clipper));
		if (shape && rig.kindOf(shape.attachment) === "clipping") clipper.start(index);
		else clipper.pass(index);
	}
	const posed = skeleton.constraints();
	const constraints = rig.constraints.flatMap(({ name, kind, bones, target }, index) =>
		posed[index]?.active ? [{ name, kind, bones, target, acts: hasMix(posed[index].pose) }] : [],
	);
	return { version: rig.adapter.version, bones: skeleton.bones().map(captureBone), slots, constraints };
}

/** Hands out parts of one buffer for the vertices of these slots. A buffer for each would cost more than posing it. */
function sharedRoom(slots: readonly PosedSlot[]): (slot: PosedSlot) => Float32Array | undefined {
	const lengthOf = ({ pose }: PosedSlot): number => pose.getAttachment()?.worldVerticesLength ?? 0;
	const room = new Float32Array(slots.reduce((sum, slot) => sum + lengthOf(slot), 0));
	let taken = 0;
	return (slot) => {
		const start = taken;
		taken += lengthOf(slot);
		return taken > start ? room.subarray(start, taken) : undefined;
	};
}

/** In the order of spine-core's BlendMode. */
const BLEND_MODES: readonly BlendMode[] = ["normal", "additive", "multiply", "screen"];
const BLACK: Color = { r: 0, g: 0, b: 0, a: 1 };

const MIXES = ["mix", "mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"];

function hasMix(pose: object): boolean {
	return MIXES.some((mix) => Reflect.get(pose, mix));
}

function captureBone({ data, active, world }: PosedBone): FrameBone {
	const { a, b, c, d, worldX: x, worldY: y } = world;
	return { name: data.name, parent: data.parent?.index ?? -1, length: data.length, active, a, b, c, d, x, y };
}

function captureSlot(rig: RuntimeRig, slot: PosedSlot, shape: Shape, clipper: Clipper): FrameSlot {
	const { attachment, vertices, hull, details, surface } = shape;
	const address = rig.addressOf(attachment);
	return {
		name: slot.data.name,
		bone: slot.data.boneData.index,
		attachment: attachment.name,
		skin: address?.skin ?? "default",
		key: address?.key ?? attachment.name,
		kind: rig.kindOf(attachment),
		region: surface?.region.name ?? null,
		color: rgbaOf(slot.pose.color),
		blend: blendOf(slot.data),
		vertices,
		triangles: surface ? sharedIndices(surface.triangles, vertices.length / 2) : NO_INDICES,
		hull,
		...details,
		clipEnd: attachment.endSlot?.name === slot.data.name ? undefined : attachment.endSlot?.name,
		surface: surface && {
			color: rgbaOf(surface.color),
			darkColor: rgbaOf(slot.pose.darkColor),
			uvs: sharedUvs(attachment, surface.region.name, surface),
		},
		mesh: drawnMesh(rig, slot, shape, clipper),
	};
}

function drawnMesh(rig: RuntimeRig, { data, pose }: PosedSlot, shape: Shape, clipper: Clipper): DrawnMesh | null {
	const { surface } = shape;
	const page = surface && rig.regions.pageIndex(surface.region);
	if (!surface || page === undefined) return null;
	const clipped = clipper.clip({ vertices: shape.vertices, uvs: surface.uvs, triangles: surface.triangles });
	const light = multiply(pose.color, surface.color);
	const dark = rgbaOf(pose.darkColor);
	const count = clipped.vertices.length / 2;
	const vertices = new Float32Array(count * VERTEX_SIZE);
	for (let vertex = 0; vertex < count; vertex++) {
		const at = vertex * VERTEX_SIZE;
		vertices[at + VERTEX.x] = clipped.vertices[vertex * 2] ?? 0;
		vertices[at + VERTEX.y] = clipped.vertices[vertex * 2 + 1] ?? 0;
		vertices.set(light, at + VERTEX.light);
		vertices[at + VERTEX.u] = clipped.uvs[vertex * 2] ?? 0;
		vertices[at + VERTEX.v] = clipped.uvs[vertex * 2 + 1] ?? 0;
		vertices.set(dark, at + VERTEX.dark);
	}
	return { page, blend: blendOf(data), vertices, triangles: indicesOf(clipped.triangles, count) };
}

export function blendOf({ blendMode }: SlotData): BlendMode {
	return BLEND_MODES[blendMode] ?? "normal";
}

function indicesOf(triangles: ArrayLike<number>, vertexCount: number): Uint16Array | Uint32Array {
	return vertexCount > 0x10000 ? new Uint32Array(triangles) : new Uint16Array(triangles);
}

/** Frames share what no pose changes, since making a typed array costs more than posing its vertices. */
const sharedIndices = memoised(indicesOf);
const sharedUvs = memoisedByName((_: Attachment, _region, { uvs }: Surface) => new Float32Array(uvs));
const NO_INDICES = new Uint16Array();

/** Black for the dark colour that a slot lacks. */
export function rgbaOf(color: Color | null | undefined): Rgba {
	const { r, g, b, a } = color ?? BLACK;
	return [r, g, b, a];
}

function multiply(first: Color, second: Color): Rgba {
	return [first.r * second.r, first.g * second.g, first.b * second.b, first.a * second.a];
}
