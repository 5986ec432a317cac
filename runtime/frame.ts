import { clamped } from "../core/base/numbers";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { RuntimeVersion } from "../core/protocol/version";
import type { WorldTransform } from "../core/protocol/world-transform";

/** One picture of a rig, the same for every runtime version. Plain data, so that it can cross from a worker. */
export interface Frame {
	/** The runtime that posed it. The official renderers of different versions blend differently. */
	readonly version: RuntimeVersion;
	/** In setup order. */
	readonly bones: readonly FrameBone[];
	/** The slots that show an attachment, in draw order. */
	readonly slots: readonly FrameSlot[];
	/** The constraints that are active. */
	readonly constraints: readonly FrameConstraint[];
}

export interface FrameBone extends WorldTransform {
	readonly name: string;
	/** An index into `Frame.bones`, or -1. */
	readonly parent: number;
	readonly length: number;
	/** False for a skin bone whose skin is not on. */
	readonly active: boolean;
}

export type ConstraintKind = "ik" | "transform" | "path" | "physics" | "slider";

export interface FrameConstraint {
	readonly name: string;
	readonly kind: ConstraintKind;
	/** The bones that it moves, as indices into `Frame.bones`. */
	readonly bones: readonly number[];
	/** The bone that it follows; for a path, the bone of the path's slot. Null when it follows none. */
	readonly target: number | null;
	/** False while all its mixes are 0. */
	readonly acts: boolean;
}

export type AttachmentKind = "region" | "mesh" | "boundingbox" | "path" | "clipping" | "point";
export type BlendMode = "normal" | "additive" | "multiply" | "screen";
export type Rgba = readonly [number, number, number, number];

/** As a file writes it: RRGGBBAA. A curve can drive a channel past what that holds. */
export function hexOf(color: Rgba): string {
	const bytes = color.map((value) => Math.round(clamped(value, 0, 1) * 255));
	return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export interface FrameSlot {
	readonly name: string;
	/** An index into `Frame.bones`. */
	readonly bone: number;
	/** The attachment's name. */
	readonly attachment: string;
	/** The skin that holds the attachment, and its key there. */
	readonly skin: string;
	readonly key: string;
	readonly kind: AttachmentKind;
	/** The atlas region drawn, which tells a sequence's frame. */
	readonly region: string | null;
	/** The slot's own colour. */
	readonly color: Rgba;
	readonly blend: BlendMode;
	/** World x, y pairs before clipping, in the runtime's order. */
	readonly vertices: Float32Array;
	/** Indices into `vertices`; empty for what has no surface. */
	readonly triangles: Uint16Array | Uint32Array;
	/** How many of the first vertices make the outline. */
	readonly hull: number;
	/** For a path: whether its end joins its start. Its vertices come in threes: handle, knot, handle. */
	readonly closed?: boolean;
	/** For a point: the way it faces in the world, in degrees. */
	readonly rotation?: number;
	/** For a clipping attachment: the last slot that it clips. One that names its own slot has none, since it never ends. */
	readonly clipEnd?: string;
	/** For a region or a mesh, whether or not there is an image. */
	readonly surface?: FrameSurface;
	/** Null when there is no image to draw. */
	readonly mesh: DrawnMesh | null;
}

/** Of the attachment that a slot shows. */
export function addressOf({ skin, name, key }: FrameSlot): AttachmentAddress {
	return { skin, slot: name, key };
}

export interface FrameSurface {
	/** The attachment's own colour. */
	readonly color: Rgba;
	/** The slot's; black when it has none. */
	readonly darkColor: Rgba;
	/** A u, v pair for each of the slot's `vertices`. */
	readonly uvs: Float32Array;
}

/** Floats a vertex of a `DrawnMesh`: x, y, light RGBA, u, v, dark RGBA. Colours are straight, not premultiplied. */
export const VERTEX_SIZE = 12;

/** Where each part of such a vertex starts. */
export const VERTEX = { x: 0, y: 1, light: 2, lightAlpha: 5, u: 6, v: 7, dark: 8, darkAlpha: 11 } as const;

/** A slot's triangles after clipping. */
export interface DrawnMesh {
	/** An index into the atlas's pages. */
	readonly page: number;
	readonly blend: BlendMode;
	readonly vertices: Float32Array;
	readonly triangles: Uint16Array | Uint32Array;
}

/** How an atlas asks for a page to be sampled, in WebGL's constants. */
export interface PageSampling {
	readonly minFilter: number;
	readonly magFilter: number;
	readonly uWrap: number;
	readonly vWrap: number;
}
