import type { Played } from "../core/protocol/played";
import type { SampleRequest, Samples } from "../core/protocol/samples";
import type { Scene } from "../core/protocol/scene";
import type { SceneDifference } from "../core/protocol/split-scene";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { Cost, CostRequest } from "./costs/cost";
import type { ArtFit, EventKey, RigDescription, SequenceStrip, TimelineDescription } from "./description";
import type { Frame, PageSampling } from "./frame";
import type { KeyedValues, Part, PartName } from "./parts";

/** Poses one scene with the official runtime of its version. */
export interface Poser {
	/**
	 * Takes a newer scene, and reloads only what differs from the last. `atlas` is the atlas's text. A caller that has
	 * parsed the scene's setup already can pass that on. If the runtime throws, the last scene stays loaded.
	 */
	load(scene: Scene, atlas: string | null, parsedSetup?: object): void;
	/** The same for a scene that comes as a difference. It throws when that is not since the scene that is loaded. */
	loadDifference(difference: SceneDifference, atlas: string | null): void;
	describe(): RigDescription;
	/** One for each page of the atlas. */
	pages(): readonly PageSampling[];
	/** How well the atlas suits the skins that are loaded. */
	artFit(): ArtFit;
	/** The u and v, within a region, of each corner of the triangles that draw it. Null unless meshes alone do. */
	meshTriangles(region: string): readonly number[] | null;
	/** In seconds; 0 for an animation that the scene lacks. */
	duration(animation: string): number;
	pose(request: PoseRequest): Pose;
	/** One animation at many times. They share a skeleton, as a game's frames do, which is quicker. */
	frames(
		request: Pick<PoseRequest, "animation" | "skins" | "physics" | "forced">,
		times: readonly number[],
	): readonly Frame[];
	/** Plays every frame, for the played rules. A throw is one more thing seen. `onFrame` comes before each frame. */
	watch(request: WatchRequest, onFrame?: () => void): Played;
	/** What some probes read through every animation, for baking. */
	sample(request: SampleRequest): Samples;
	timelines(animation: string): readonly TimelineDescription[];
	keyedValues(animation: string): readonly KeyedValues[];
	/** Everything outside the animations that a game can name or read. Attachments are those of `skins` alone. */
	parts(skins: readonly string[]): readonly Part[];
	/** A bone or an attachment, and then the parts that can move it, nearest first. */
	drivers(moved: PartName): readonly PartName[];
	events(animation: string): readonly EventKey[];
	/** The frames that each of an animation's sequence timelines shows, up to `until` seconds or else its duration. */
	sequenceStrips(animation: string, until?: number): readonly SequenceStrip[];
	/** A bone's weight on each vertex of an attachment; null when it has no vertices of its own, as with a region. */
	weights(attachment: AttachmentAddress, bone: string): Float32Array | null;
	/** The costs of what is loaded; for those of a whole rig, load a scene with all its skins and animations. */
	costs(request?: CostRequest): readonly Cost[];
}

export interface WatchRequest {
	/** Null for the setup pose. */
	readonly animation: string | null;
	/** Without them, it is played in all the skins that can make a difference. */
	readonly skins?: readonly string[];
}

/** Names that the scene lacks are passed over. */
export interface PoseRequest {
	/** Absent for the setup pose. */
	readonly animation?: string;
	/** Seconds, as written: the poser rounds to float32, as the runtimes do with key times. */
	readonly time: number;
	/** Wraps `time` for `animation`, while layers and physics run on. Without it, time does not loop. */
	readonly loop?: boolean;
	/** Combined in order, over the default skin. */
	readonly skins: readonly string[];
	/** An attachment to show whatever the animation sets, with its own timelines applied. */
	readonly focus?: AttachmentAddress;
	readonly crossfade?: Crossfade;
	/** Played over `animation`, in order. */
	readonly layers?: readonly Layer[];
	/** Slots to leave out of the Frame. A hidden clipping attachment does not clip. */
	readonly hidden?: readonly string[];
	/** When there are any, the only slots in the Frame. Other slots still clip them. */
	readonly solo?: readonly string[];
	/** Attachments to show whatever the animations set. */
	readonly forced?: readonly AttachmentAddress[];
	/** 4.3 sliders to hold at a time, in place of their bone and their keys. */
	readonly sliders?: readonly HeldSlider[];
	/** False leaves physics out. */
	readonly physics?: boolean;
}

/** `from` plays from time 0. At `start`, the request's `animation` begins, and takes over within `duration`. */
export interface Crossfade {
	readonly from: string;
	readonly start: number;
	readonly duration: number;
	/** Whether `from` loops. As the request's `loop` unless given. */
	readonly loop?: boolean;
}

/** A track of the AnimationState. Its times are on the request's clock. */
export interface Layer {
	readonly animation: string;
	/** When it begins, or was triggered. 0 unless given. */
	readonly start?: number;
	/** How many times it plays before it turns itself off. It loops for ever unless given. */
	readonly plays?: number;
	/** While the weight is 0.001 or less, the layer is skipped. */
	readonly weight: number;
	/** The way to `weight`: a straight line that leaves the weight `from` at the time `start`. */
	readonly ramp?: { readonly from: number; readonly start: number; readonly duration: number };
	readonly additive?: boolean;
}

export interface HeldSlider {
	readonly name: string;
	/** Seconds into the slider's animation. */
	readonly time: number;
}

/** Physics is replayed from time 0, for at most this many seconds. */
export const PHYSICS_TIME_LIMIT = 600;

export interface Pose {
	readonly frame: Frame;
	readonly focus?: FocusedAttachment;
	/** True when physics was left out because the time is past `PHYSICS_TIME_LIMIT`. */
	readonly pastPhysicsLimit: boolean;
}

export interface FocusedAttachment {
	/** True when the slot would have shown another attachment or none, or been fully transparent. */
	readonly forced: boolean;
	/** What the slot would have shown. */
	readonly displaced?: AttachmentAddress;
	/** World x, y pairs of the attachment under the same bones, with no deform. */
	readonly undeformed: Float32Array;
}
