import { rounded } from "../../core/base/numbers";
import { type Frame, type FrameBone, type FrameSlot, hexOf, type Rgba } from "../frame";
import type { Pair } from "./diff-side";
import { matchVertices, overlapsOtherwise, type VertexMatch } from "./match-vertices";
import type { Change, Place } from "./rig-diff";

export interface FrameDiff {
	/** The slot that moved the farthest, however little. */
	readonly move?: Place & { readonly size: number };
	/** The bone that moved the farthest, if that is over the tolerance. */
	readonly boneMove?: MeasuredChange;
	readonly findings: readonly MeasuredChange[];
}

export interface MeasuredChange extends Change {
	/** 0 for what has no degrees. */
	readonly size: number;
	/** Tells apart the findings of one kind in one slot. */
	readonly topic?: string;
}

/** Compares frames of two rigs. It remembers which vertex of an attachment is which. */
export class FrameComparer {
	readonly #matches = new Map<string, VertexMatch>();

	constructor(readonly tolerance: number) {}

	compare([before, after]: Pair<Frame>): FrameDiff {
		const unmatched = new Map(before.slots.map((slot) => [slot.name, slot]));
		const findings: MeasuredChange[] = [];
		const shared: FrameSlot[] = [];
		let move: FrameDiff["move"];
		for (const slot of after.slots) {
			const old = unmatched.get(slot.name);
			unmatched.delete(slot.name);
			if (old) shared.push(slot);
			if (old?.attachment !== slot.attachment || old.kind !== slot.kind) {
				findings.push(attachmentChange(slot, old, slot));
				continue;
			}
			const match = this.#match(old, slot);
			const size = farthestVertex(old.vertices, slot.vertices, match.pairs);
			if (Number.isFinite(size) && size > (move?.size ?? 0)) move = { size, ...placeOf(slot) };
			const reshaped = Number.isFinite(size) ? match.change : "has vertices that are NaN in only one of the rigs";
			const changes = compareLooks(old, slot);
			if (reshaped !== undefined) changes.push({ kind: "mesh", size: 0, message: reshaped });
			if (match.oldPlaces && overlapsOtherwise(slot, match.oldPlaces)) {
				changes.push({ kind: "mesh", size: 0, message: "draws its overlapping triangles in another order" });
			}
			for (const { message, ...change } of changes) {
				findings.push({ ...change, ...placeOf(slot), message: `slot "${slot.name}" ${message}` });
			}
		}
		for (const old of unmatched.values()) findings.push(attachmentChange(old, old, undefined));
		const oldOrder = before.slots.filter(({ name }) => !unmatched.has(name));
		findings.push(...drawOrderChange(oldOrder, shared));
		return { move, boneMove: this.#farthestBone(before.bones, after.bones), findings };
	}

	#match(before: FrameSlot, after: FrameSlot): VertexMatch {
		const id = [after.name, before.skin, before.key, after.skin, after.key].join("\0");
		const match = this.#matches.get(id) ?? matchVertices(before, after);
		this.#matches.set(id, match);
		return match;
	}

	#farthestBone(before: readonly FrameBone[], after: readonly FrameBone[]): MeasuredChange | undefined {
		let byName: ReadonlyMap<string, FrameBone> | undefined;
		let [name, size] = ["", 0];
		for (const [index, bone] of after.entries()) {
			if (before[index]?.name !== bone.name) byName ??= new Map(before.map((old) => [old.name, old]));
			const old = byName ? byName.get(bone.name) : before[index];
			const distance = old?.active && bone.active ? boneDistance(old, bone) : 0;
			if (distance > size && Number.isFinite(distance)) [name, size] = [bone.name, distance];
		}
		if (size <= this.tolerance) return undefined;
		return { kind: "bone", name, size, message: `bone "${name}" moves by ${rounded(size, 2)}` };
	}
}

function placeOf({ name, skin, key }: FrameSlot): Place {
	return { slot: name, skin, attachment: key };
}

function attachmentChange(
	slot: FrameSlot,
	before: FrameSlot | undefined,
	after: FrameSlot | undefined,
): MeasuredChange {
	const sameName = before?.attachment === after?.attachment;
	const [was, is] = [before, after].map((shown) =>
		shown ? `${sameName ? `${shown.kind} ` : ""}"${shown.attachment}"` : "nothing",
	);
	const message = `slot "${slot.name}" shows ${is}, was ${was}`;
	return { kind: "attachment", ...placeOf(slot), size: 0, message };
}

/** How one attachment differs between two rigs in all but its vertices. Each message follows the slot's name. */
function compareLooks(before: FrameSlot, after: FrameSlot): MeasuredChange[] {
	const findings: MeasuredChange[] = [];
	if (before.region !== after.region) {
		const kind = withoutNumber(before.region) === withoutNumber(after.region) ? "sequence" : "attachment";
		const message = `draws "${after.region}", was "${before.region}"`;
		findings.push({ kind, size: 0, topic: after.attachment, message });
	}
	for (const [topic, colorOf] of COLORS) {
		const [old, now] = [colorOf(before), colorOf(after)];
		const size = old && now ? colorDistance(old, now) : 0;
		if (!old || !now || !(size > COLOR_TOLERANCE)) continue;
		findings.push({ kind: "color", size, topic, message: `has the ${topic} ${hexOf(now)}, was ${hexOf(old)}` });
	}
	if (before.blend !== after.blend) {
		findings.push({ kind: "blend", size: 0, message: `blends as ${after.blend}, was ${before.blend}` });
	}
	if (before.clipEnd !== after.clipEnd) {
		const [was, is] = [before, after].map(({ clipEnd }) => (clipEnd === undefined ? "the end" : `"${clipEnd}"`));
		findings.push({ kind: "clipping", size: 0, message: `clips up to ${is}, was ${was}` });
	}
	return findings;
}

/** Just under the one step of 255 that a file can write. */
export const COLOR_TOLERANCE = 0.9 / 255;

const COLORS: readonly (readonly [string, (slot: FrameSlot) => Rgba | undefined])[] = [
	["colour", (slot) => slot.color],
	// Its alpha is never used, and the JSON and binary readers leave different ones.
	["dark colour", ({ surface }) => surface && [surface.darkColor[0], surface.darkColor[1], surface.darkColor[2], 1]],
	["attachment colour", (slot) => slot.surface?.color],
];

function colorDistance(one: Rgba, other: Rgba): number {
	return one.reduce((most, value, channel) => Math.max(most, Math.abs(value - (other[channel] ?? 0))), 0);
}

/** The frames of a sequence differ only in the number that ends their names. */
function withoutNumber(region: string | null): string | undefined {
	return region?.replace(/\d{1,20}$/, "");
}

/** Infinite when a vertex is NaN on one side alone. */
function farthestVertex(before: Float32Array, after: Float32Array, pairs: VertexMatch["pairs"]): number {
	let farthest = 0;
	for (const [old, now] of pairs) {
		const oldX = before[old * 2] ?? 0;
		const oldY = before[old * 2 + 1] ?? 0;
		const x = after[now * 2] ?? 0;
		const y = after[now * 2 + 1] ?? 0;
		const squared = (x - oldX) ** 2 + (y - oldY) ** 2;
		if (squared > farthest) farthest = squared;
		else if (Number.isFinite(x + y) !== Number.isFinite(oldX + oldY)) return Number.POSITIVE_INFINITY;
	}
	return Math.sqrt(farthest);
}

/** A bone is measured at its origin and this far along each axis, or at its tip if that is farther. */
const BONE_REACH = 10;

function boneDistance(before: FrameBone, after: FrameBone): number {
	const x = after.x - before.x;
	const y = after.y - before.y;
	const reach = Math.max(BONE_REACH, after.length);
	const alongX = (x + (after.a - before.a) * reach) ** 2 + (y + (after.c - before.c) * reach) ** 2;
	const alongY = (x + (after.b - before.b) * BONE_REACH) ** 2 + (y + (after.d - before.d) * BONE_REACH) ** 2;
	return Math.sqrt(Math.max(x * x + y * y, alongX, alongY));
}

/** Both lists hold the same slots. The one that went the farthest is blamed, since it pushes the others by one. */
function drawOrderChange(before: readonly FrameSlot[], after: readonly FrameSlot[]): MeasuredChange[] {
	if (after.every(({ name }, index) => before[index]?.name === name)) return [];
	const oldPlaces = new Map(before.map(({ name }, index) => [name, index]));
	const shifts = after.map((slot, index) => ({ slot, by: index - (oldPlaces.get(slot.name) ?? index) }));
	const { slot, by } = shifts.reduce((most, shift) => (Math.abs(shift.by) >= Math.abs(most.by) ? shift : most));
	const passed = after[after.indexOf(slot) - Math.sign(by)]?.name ?? "";
	const message = `slot "${slot.name}" is now drawn ${by > 0 ? "over" : "under"} "${passed}"`;
	return [{ kind: "drawOrder", ...placeOf(slot), size: 0, message }];
}
