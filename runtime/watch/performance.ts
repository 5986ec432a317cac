import { shortestFloat32 } from "../../core/base/float32";
import { rounded } from "../../core/base/numbers";
import type { Drivers, Observation, Seen } from "../../core/protocol/played";
import type { PosedBone, SkeletonInstance } from "../adapters/adapter";
import { itemAt } from "../adapters/item-at";
import type { Animation, Attachment, SlotData, SlotPose, WorldTransform } from "../adapters/spine-objects";
import { driversOf } from "../inspect/drivers";
import { attachmentPart, type PartName } from "../parts";
import { StretchedTrack } from "../playback/stretched-track";
import type { RuntimeRig } from "../runtime-rig";

/** Looks out for one kind of thing in each frame, and tells of it at the end. */
export interface Watcher {
	look(time: number): void;
	report(): readonly Observation[];
}

/** One animation on its way through, in one outfit. `bones` and `slots` are live: they show the frame last stepped to. */
export class Performance {
	readonly skeleton: SkeletonInstance;
	readonly bones: readonly PosedBone[];
	/** Those whose bone the outfit leaves on. */
	readonly slots: readonly { readonly data: SlotData; readonly pose: SlotPose }[];
	readonly #track: StretchedTrack | undefined;
	#time = 0;

	constructor(
		readonly rig: RuntimeRig,
		readonly animation: Animation | undefined,
		readonly skins: readonly string[],
	) {
		this.skeleton = rig.createSkeleton(skins);
		this.skeleton.setupPose();
		this.#track = animation && new StretchedTrack(rig.adapter, this.skeleton, animation);
		this.bones = this.skeleton.bones();
		this.slots = rig.data.slots.flatMap((data) => {
			const pose = this.skeleton.slotPoses(data.index).at(-1);
			return pose && itemAt(this.bones, data.boneData.index).active ? [{ data, pose }] : [];
		});
	}

	/** Physics carries on from the frame before, as in a game. */
	stepTo(time: number): void {
		const hasPhysics = this.skeleton.physics.length > 0;
		this.#apply(time, this.#time);
		if (hasPhysics) this.skeleton.clock.time += time - this.#time;
		this.skeleton.updateWorld(hasPhysics);
		this.#time = time;
	}

	/** Leaves physics out. */
	jumpTo(time: number): void {
		this.#apply(time, time);
		this.skeleton.updateWorld(false);
	}

	seenAt(time: number): Seen {
		const written = shortestFloat32(time);
		return { time: written === time || time === this.animation?.duration ? written : rounded(time), skins: this.skins };
	}

	/** What can move these bones, which go by name, and these attachments. */
	driversOf(moved: readonly (string | Attachment)[]): Drivers {
		const parts = moved.flatMap((it): PartName[] => {
			if (typeof it === "string") return driversOf(this.rig, { part: "bone", name: it });
			const address = this.rig.addressOf(it);
			return address ? driversOf(this.rig, attachmentPart(address)) : [];
		});
		const constraints = parts.flatMap(({ name, constraint: kind }) => (kind ? [{ kind, name }] : []));
		return {
			bones: [...new Set(parts.flatMap(({ part, name }) => (part === "bone" ? name : [])))],
			constraints: [...new Map(constraints.map((it) => [`${it.kind} ${it.name}`, it])).values()],
		};
	}

	#apply(time: number, since: number): void {
		if (!this.#track) return;
		const entry = this.#track.entryAt(Math.fround(time));
		entry.trackTime = Math.fround(time);
		entry.animationLast = Math.fround(since);
		this.skeleton.applyTracks();
	}
}

/** How much a transform scales an area. It is negative for a mirror image. */
export function determinantOf({ a, b, c, d }: WorldTransform): number {
	return a * d - b * c;
}
