import { groupBy } from "../../base/group-by";
import { stretchedBones } from "../../motion/motion";
import { allAttachments, attachmentAt } from "../../rig/attachments";
import { setupPoseOf } from "../../rig/bone-transform";
import { constraintTurns } from "../../rig/constraint-turns";
import { inheritsNormally } from "../../rig/inherit";
import type { Attachment, Bone, Rig } from "../../rig/rig";
import { type Shape, shapeOf } from "../carry/shape";
import { easesProgress } from "../picture/key-list";
import type { Scope } from "./rework";
import { readTrack } from "./tracks/read-track";
import type { Track } from "./tracks/track";

/**
 * For each channel of a track, how far its value may stray, so that with all tracks straying at once no bone or vertex
 * moves by more than `tolerance` units. Nothing for a track where no such bound is known.
 *
 * A change to a bone moves a point by at most that change, times the point's reach from the bone, times the greatest
 * scale above it. The changes along a chain of bones add up, so they share the tolerance.
 */
export function allowancesOf(scope: Scope, tolerance: number): (track: Track) => number[] | undefined {
	const { rig } = scope;
	const all = [...scope.tracks, ...scope.others.map((timeline) => readTrack(rig, timeline))];
	const byBone = groupBy(all, ({ path }) => (path[0] === "bones" ? rig.bones.get(path[1]) : undefined));
	const shapes = new Map(allAttachments(rig).map((attachment) => [attachment, shapeOf(rig, attachment)]));
	const deforms = groupBy(all, (track) => deformed(rig, track));
	const bounds = boundsOf(rig, byBone, shapes, all);
	const stretched = stretchedBones(rig.bones, rig);
	const unbounded = new Set([...stretched, ...sensitiveBones(rig, byBone, shapes)]);
	const largestScale = largest(bounds.map(({ scale }) => scale)) || 1;
	const boundsAt = (bone: Bone | undefined): Bounds => (bone && bounds[bone.index]) ?? WORLD;

	const sharers: number[] = [];
	for (const bone of rig.bones.all) {
		const own = unbounded.has(bone) ? [] : (byBone.get(bone) ?? []).filter(({ keys }) => keys.length > 2);
		sharers.push(own.reduce((sum, { kind }) => sum + kind.channels.length, sharers[bone.parent?.index ?? -1] ?? 0));
	}
	const share = tolerance / (largest(sharers) + Math.min(deforms.size, 1) || 1) / heaviestOf(shapes.values());

	return (track) => {
		const attachment = deformed(rig, track);
		if (attachment) {
			// A linked mesh in another slot may play these keys too, so every bone's scale counts.
			const isFelt = attachment.kind === "path" || bonesOf(rig, shapes.get(attachment)).some((it) => stretched.has(it));
			return isFelt ? undefined : [share / Math.SQRT2 / largestScale];
		}
		const bone = track.path[0] === "bones" ? rig.bones.get(track.path[1]) : undefined;
		if (!bone || unbounded.has(bone)) return undefined;
		const [{ scale: above }, { ownScale, reach }] = [boundsAt(bone.parent), boundsAt(bone)];
		const { scaleX, scaleY } = setupPoseOf(bone);
		let leverage = ownScale * reach * (Math.PI / 180);
		if (track.kind.name.startsWith("scale")) leverage = Math.max(Math.abs(scaleX), Math.abs(scaleY)) * reach;
		if (track.kind.name.startsWith("translate")) leverage = 1;
		return track.kind.channels.map(() => share / (above * leverage || 1));
	};
}

/** The most that a bone comes to, at any time. */
interface Bounds {
	/** By how much its own transform lengthens a vector. */
	readonly ownScale: number;
	/** The same, with the bones above it. */
	readonly scale: number;
	/** How far from it, along its own axes, a vertex or a bone that it moves is. */
	reach: number;
}

const WORLD: Bounds = { ownScale: 1, scale: 1, reach: 0 };

type Shapes = ReadonlyMap<Attachment, Shape | undefined>;
type TracksByBone = ReadonlyMap<Bone, readonly Track[]>;

function boundsOf(rig: Rig, byBone: TracksByBone, shapes: Shapes, all: readonly Track[]): Bounds[] {
	const keyed = (bone: Bone, name: string): number =>
		largest((byBone.get(bone) ?? []).filter(({ kind }) => kind.name.startsWith(name)).map(largestValueOf));
	const bounds: Bounds[] = [];
	for (const bone of rig.bones.all) {
		const { scaleX, scaleY, shearX, shearY } = setupPoseOf(bone);
		const skew = Math.min(90, Math.abs(shearY - shearX) + 2 * keyed(bone, "shear")) * (Math.PI / 180);
		const ownScale =
			Math.max(Math.abs(scaleX), Math.abs(scaleY)) * Math.max(1, keyed(bone, "scale")) * Math.sqrt(1 + Math.sin(skew));
		const above = bounds[bone.parent?.index ?? -1]?.scale ?? 1;
		const scale = ownScale * (mayNotInherit(bone, byBone) ? Math.max(above, 1) : above);
		bounds.push({ ownScale, scale, reach: Math.max(1, Math.abs(bone.node.numberOr("length", 0))) });
	}
	const extend = (bone: Bone | undefined, reach: number): void => {
		const own = bone && bounds[bone.index];
		if (own && reach > own.reach) own.reach = reach;
	};
	const displaced = Math.SQRT2 * largest(all.filter(({ setup }) => setup.run).map(largestValueOf));
	for (const [{ node, slot }, shape] of shapes) {
		for (const { pulls } of shape?.vertices ?? []) {
			for (const { bone, x, y } of pulls) extend(rig.bones.get(bone), Math.hypot(x, y) + displaced);
		}
		const side = (size: string, scale: string): number => node.numberOr(size, 32) * node.numberOr(scale, 1);
		const corner = Math.hypot(side("width", "scaleX"), side("height", "scaleY")) / 2;
		if (!shape) extend(rig.slots.get(slot)?.bone, Math.hypot(node.numberOr("x", 0), node.numberOr("y", 0)) + corner);
	}
	for (const bone of rig.bones.all.toReversed()) {
		const [{ x, y }, { ownScale, reach }] = [setupPoseOf(bone), bounds[bone.index] ?? WORLD];
		extend(bone.parent, Math.hypot(x, y) + Math.SQRT2 * keyed(bone, "translate") + ownScale * reach);
	}
	return bounds;
}

/** A curve stays between its keys and its handles. */
function largestValueOf(track: Track): number {
	const sizes = track.keys.map(({ values, run }) => largest((run?.numbers ?? values).map(Math.abs)));
	const handles = track.keys.flatMap(({ curve }) => (typeof curve === "string" ? [] : curve));
	const heights = handles.flatMap(({ handles: [, y1, , y2] }) => [y1, y2]);
	if (!easesProgress(track)) return Math.max(largest(sizes), largest(heights.map(Math.abs)));
	return largest(sizes) * (1 + 2 * largest(heights.map((y) => Math.max(-y, y - 1))));
}

/**
 * A nearly straight IK chain turns a tiny move of its target into a large one of its knee, and other constraints and
 * inherit modes have such spots too. So the bones that they read stay exact, and all above those.
 */
function sensitiveBones(rig: Rig, byBone: TracksByBone, shapes: Shapes): Set<Bone> {
	const named = (name: string): Bone[] =>
		rig.constraints.flatMap(({ node }) => rig.bones.get(node.member(name)?.string) ?? []);
	const read = new Set([
		...constraintTurns(rig).flatMap(({ bones }) => bones),
		...["target", "source", "bone"].flatMap(named),
		...[...shapes].flatMap(([{ kind, slot }, shape]) =>
			kind === "path" ? [rig.slots.get(slot)?.bone ?? [], bonesOf(rig, shape)].flat() : [],
		),
		...rig.bones.all.filter((bone) => mayNotInherit(bone, byBone)),
	]);
	for (const bone of rig.bones.all.toReversed()) if (read.has(bone) && bone.parent) read.add(bone.parent);
	return read;
}

function mayNotInherit(bone: Bone, byBone: TracksByBone): boolean {
	return !inheritsNormally(bone) || (byBone.get(bone) ?? []).some(({ kind }) => kind.name === "inherit");
}

function deformed(rig: Rig, { setup, path: [, skin = "", slot = "", key = ""] }: Track): Attachment | undefined {
	return setup.run && attachmentAt(rig, { skin, slot, key });
}

function bonesOf(rig: Rig, shape: Shape | undefined): Bone[] {
	const names = new Set(shape?.vertices.flatMap(({ pulls }) => pulls.map(({ bone }) => bone)));
	return [...names].flatMap((name) => rig.bones.get(name) ?? []);
}

/** A vertex with a weight below 0 moves further than any of its bones. */
function heaviestOf(shapes: Iterable<Shape | undefined>): number {
	const vertices = [...shapes].flatMap((shape) => shape?.vertices ?? []);
	return Math.max(1, largest(vertices.map(({ pulls }) => pulls.reduce((sum, it) => sum + Math.abs(it.weight), 0))));
}

/** Or 0. */
function largest(numbers: readonly number[]): number {
	return numbers.reduce((most, value) => Math.max(most, value), 0);
}
