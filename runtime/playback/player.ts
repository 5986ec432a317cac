import type { SkeletonInstance } from "../adapters/adapter";
import type { Animation, TrackEntry } from "../adapters/spine-objects";
import type { PoseRequest } from "../poser";
import type { RuntimeRig, SlotAttachment } from "../runtime-rig";
import { isLayerOn, layerWeight } from "./layers";
import { StretchedTrack } from "./stretched-track";

/** The part of a request that says how the skeleton moves over time. */
export type Motion = Pick<PoseRequest, "animation" | "loop" | "skins" | "crossfade" | "layers" | "sliders">;

/** Whether nothing is mixed with its animation. */
export function playsAlone({ crossfade, layers }: Motion): boolean {
	return !crossfade && !layers?.length;
}

/** A new skeleton, whose AnimationState is put where a game's would be at any time of a motion. */
export class Player {
	readonly skeleton: SkeletonInstance;
	readonly #rig: RuntimeRig;
	readonly #motion: Motion;
	readonly #pinned: readonly SlotAttachment[];
	readonly #seekOnlyTrack: Track["seek"] | undefined;

	/** The `pinned` attachments stay on show whatever the animations set; of two in one slot, the later. */
	constructor(rig: RuntimeRig, motion: Motion, pinned: readonly SlotAttachment[] = []) {
		this.skeleton = rig.createSkeleton(motion.skins);
		this.#rig = rig;
		this.#motion = motion;
		this.#pinned = pinned;
		const { animation, loop = false } = motion;
		const alone = animation !== undefined && playsAlone(motion) && rig.findAnimation(animation);
		if (alone) {
			const track = new StretchedTrack(rig.adapter, this.skeleton, alone);
			this.#seekOnlyTrack = seekerOf(alone, 0, loop, (time) => track.entryAt(time));
		}
		for (const [slot, attachment] of new Map(pinned.map(({ slot, attachment }) => [slot, attachment]))) {
			for (const pose of new Set(this.skeleton.slotPoses(slot))) {
				// Attachment keys and sliders all go through this method. The slot still takes deforms and frames.
				pose.setAttachment = pose.setAttachment.bind(pose, attachment);
			}
		}
	}

	/** Sets the local pose. Keys that act once, as a physics reset does, act when they lie after `since`. */
	apply(time: number, since: number = time): void {
		if (this.#seekOnlyTrack) this.#seekOnlyTrack(time, since);
		else {
			this.skeleton.clearTracks();
			this.#setBaseTrack(time, since);
			this.#setLayers(time, since);
		}
		this.#applyTracks();
		for (const slider of this.#motion.sliders ?? []) this.skeleton.holdSlider(slider.name, slider.time);
	}

	poseWithoutPhysics(time: number): void {
		this.apply(time);
		this.skeleton.updateWorld(false);
	}

	#setBaseTrack(time: number, since: number): void {
		const { animation, crossfade, loop = false } = this.#motion;
		const start = crossfade?.start ?? 0;
		const isFading = crossfade && time < start + crossfade.duration;
		const from = isFading ? this.#track(0, crossfade.from, 0, crossfade.loop ?? loop) : undefined;
		from?.seek(time, time < start ? since : time);
		if (animation === undefined || (crossfade && time < start)) return;
		// AnimationState does not mix from an entry that was never applied.
		if (from) this.#applyTracks();
		const to = this.#track(0, animation, start, loop);
		if (to && from && crossfade) {
			to.entry.mixDuration = crossfade.duration;
			this.#rehearseMix(from, to, start, time);
			from.seek(time, since);
			to.entry.mixTime = time - start;
		}
		to?.seek(time, since);
	}

	/** A mix keeps each bone turning the way it began to, so the AnimationState has to see the mix from its start. */
	#rehearseMix(from: Track, to: Track, start: number, time: number): void {
		const steps = Math.min(Math.ceil((time - start) * MIX_STEPS_A_SECOND), MOST_MIX_STEPS);
		for (let step = 0; step < steps; step++) {
			to.entry.mixTime = ((time - start) * step) / steps;
			for (const track of [from, to]) track.seek(start + to.entry.mixTime);
			this.#applyTracks();
		}
	}

	#setLayers(time: number, since: number): void {
		this.#motion.layers?.forEach((layer, index) => {
			if (!isLayerOn(layer, this.#rig.findAnimation(layer.animation)?.duration ?? 0, time)) return;
			const track = this.#track(index + 1, layer.animation, layer.start ?? 0, true, layer.additive);
			if (!track) return;
			track.entry.alpha = layerWeight(layer, time);
			track.seek(time, since);
		});
	}

	#track(index: number, name: string, start: number, loop: boolean, additive = false): Track | undefined {
		const animation = this.#rig.findAnimation(name);
		if (!animation) return undefined;
		const entry = this.skeleton.setTrack(index, animation, additive);
		return { entry, seek: seekerOf(animation, start, loop, () => entry) };
	}

	#applyTracks(): void {
		this.skeleton.setupPose();
		for (const { slot, attachment } of this.#pinned) this.skeleton.slotPoses(slot)[0]?.setAttachment(attachment);
		this.skeleton.applyTracks();
	}
}

interface Track {
	readonly entry: TrackEntry;
	seek(time: number, since?: number): void;
}

function seekerOf(
	{ duration }: Animation,
	start: number,
	loop: boolean,
	entryAt: (localTime: number) => TrackEntry,
): Track["seek"] {
	const localTime = (time: number): number =>
		Math.fround(loop && time > start ? (time - start) % duration || 0 : time - start);
	return (time, since = time) => {
		const entry = entryAt(localTime(time));
		// A sequence plays on after its last key, which is where the animation's duration ends.
		entry.animationEnd = Number.MAX_VALUE;
		entry.trackTime = localTime(time);
		entry.animationLast = localTime(since);
	};
}

const MIX_STEPS_A_SECOND = 30;
const MOST_MIX_STEPS = 30;
