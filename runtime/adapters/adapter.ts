import type { SceneAnimation } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { FrameConstraint } from "../frame";
import type {
	Animation,
	Atlas,
	Attachment,
	BoneData,
	Color,
	PhysicsConstraint,
	Region,
	RegionFinder,
	SkeletonData,
	Skin,
	SlotData,
	SlotPose,
	Timeline,
	TrackEntry,
	WorldTransform,
} from "./spine-objects";

/** All that differs between the official runtimes. It takes back only objects that it made itself. */
export interface Adapter {
	readonly version: RuntimeVersion;
	readAtlas(text: string): Atlas;
	readJson(json: string | object, regions: RegionFinder): SkeletonData;
	/** Appends the animation to `data.animations`. */
	readAnimation(animation: ParsedAnimation, data: SkeletonData): void;
	constraints(data: SkeletonData): readonly Constraint[];
	/** The constraint that a timeline keys, as an index into `constraints`; -1 when it keys no single one. */
	constraintOf(timeline: Timeline, data: SkeletonData): number;
	/** The runtime's exports, by name. */
	readonly classes: object;
	/** `skins` are combined in order, over the default skin. */
	createSkeleton(data: SkeletonData, skins: readonly Skin[]): SkeletonInstance;
}

export interface ParsedAnimation extends Pick<SceneAnimation, "name" | "playsEveryShearMix"> {
	/** Its parsed JSON, or some of it. */
	readonly body: object;
}

export interface Constraint extends Omit<FrameConstraint, "acts"> {
	/** The runtime's own object. */
	readonly data: object;
	/** The animation that a slider plays. */
	readonly animation?: Animation;
}

/** One Skeleton, with the AnimationState that plays it. Bones and slots go by their index in setup order. */
export interface SkeletonInstance {
	setupPose(): void;
	/** What a slot's attachment keys act on: the slot itself, or from 4.3 on its poses. */
	slotPoses(slot: number): readonly SlotPose[];
	/** On a track that has an entry, the new one mixes from it. */
	setTrack(track: number, animation: Animation, additive: boolean): TrackEntry;
	clearTracks(): void;
	applyTracks(): void;
	/** Call it after `applyTracks`. A name that is no slider's is passed over. */
	holdSlider(name: string, time: number): void;
	/** The clock that physics goes by. */
	readonly clock: { time: number };
	readonly physics: readonly PhysicsConstraint[];
	updateWorld(withPhysics: boolean): void;
	/** In the order of `Adapter.constraints`. */
	constraints(): readonly PosedConstraint[];
	bones(): readonly PosedBone[];
	drawOrder(): readonly PosedSlot[];
	/** Null when the slot shows nothing. A mesh's vertices go into `room`, if given, which must be of their length. */
	shape(slot: number, room?: Float32Array): Shape | null;
	createClipper(): Clipper;
}

export interface PosedConstraint {
	readonly active: boolean;
	/** Holds the mixes, which each kind names in its own way: `mix`, `mixRotate`, `mixX`. */
	readonly pose: object;
}

export interface PosedBone {
	readonly data: BoneData;
	readonly active: boolean;
	readonly world: WorldTransform;
}

export interface PosedSlot {
	readonly data: SlotData;
	readonly pose: SlotPose;
}

/** An attachment in world space. */
export interface Shape {
	readonly attachment: Attachment;
	readonly vertices: Float32Array;
	/** How many of the first vertices make the outline. */
	readonly hull: number;
	readonly details?: { readonly closed: boolean } | { readonly rotation: number };
	/** Only regions and meshes have one. */
	readonly surface?: Surface;
}

export interface Surface {
	readonly region: Region;
	readonly color: Color;
	readonly uvs: ArrayLike<number>;
	readonly triangles: readonly number[];
}

export interface Geometry {
	readonly vertices: ArrayLike<number>;
	readonly uvs: ArrayLike<number>;
	readonly triangles: ArrayLike<number>;
}

/** Follows the draw order as the version's own renderer does. */
export interface Clipper {
	/** Passes a slot that shows a clipping attachment. */
	start(slot: number): void;
	/** Passes any other slot. */
	pass(slot: number): void;
	/** The result is valid until the next call. */
	clip(geometry: Geometry): Geometry;
}

export const QUAD_TRIANGLES: readonly number[] = [0, 1, 2, 2, 3, 0];
