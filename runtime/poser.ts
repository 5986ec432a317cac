import type { Scene } from "../core/protocol/scene";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { Frame, PageSampling } from "./frame";

/** Poses one scene with the official runtime of its version. */
export interface Poser {
	/**
	 * Takes a newer scene, and reloads only what differs from the last. `atlas` is the atlas's text.
	 * If the runtime throws, the last scene stays loaded.
	 */
	load(scene: Scene, atlas: string | null): void;
	/** One for each page of the atlas. */
	pages(): readonly PageSampling[];
	/** In seconds; 0 for an animation that the scene lacks. */
	duration(animation: string): number;
	pose(request: PoseRequest): Pose;
}

/** Names that the scene lacks are passed over. */
export interface PoseRequest {
	/** Absent for the setup pose. */
	readonly animation?: string;
	/** Seconds, as written: the poser rounds to float32, as the runtimes do with key times. It does not loop. */
	readonly time: number;
	/** Combined in order, over the default skin. */
	readonly skins: readonly string[];
	/** An attachment to show whatever the animation sets, with its own timelines applied. */
	readonly focus?: AttachmentAddress;
}

export interface Pose {
	readonly frame: Frame;
	readonly focus?: FocusedAttachment;
}

export interface FocusedAttachment {
	/** True when the slot would have shown another attachment or none, or been fully transparent. */
	readonly forced: boolean;
	/** World x, y pairs of the attachment under the same bones, with no deform. */
	readonly undeformed: Float32Array;
}
