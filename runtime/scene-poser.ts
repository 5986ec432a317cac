import type { Played } from "../core/protocol/played";
import type { SampleRequest, Samples } from "../core/protocol/samples";
import type { Scene } from "../core/protocol/scene";
import { applyDifference, type SceneDifference, type SplitScene } from "../core/protocol/split-scene";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { Adapter, SkeletonInstance } from "./adapters/adapter";
import { sampleRig } from "./bake/sample-rig";
import { captureFrame } from "./capture-frame";
import type { Cost, CostRequest } from "./costs/cost";
import { measureCosts } from "./costs/measure-costs";
import type { ArtFit, EventKey, RigDescription, SequenceStrip, TimelineDescription } from "./description";
import type { Frame, PageSampling } from "./frame";
import { describeParts } from "./inspect/describe-parts";
import { artFit, describeRig, meshTriangles } from "./inspect/describe-rig";
import { describeTimeline } from "./inspect/describe-timelines";
import { driversOf } from "./inspect/drivers";
import { eventKeys } from "./inspect/event-keys";
import { boneWeights } from "./inspect/influences";
import { keyedValues } from "./inspect/keyed-values";
import { sequenceStrips } from "./inspect/sequence-strips";
import type { KeyedValues, Part, PartName } from "./parts";
import { PhysicsHistory } from "./playback/physics-history";
import { type Motion, Player } from "./playback/player";
import { PHYSICS_TIME_LIMIT, type Pose, type PoseRequest, type Poser, type WatchRequest } from "./poser";
import { Regions } from "./regions";
import { RuntimeRig, type SlotAttachment } from "./runtime-rig";
import { watchAnimation } from "./watch/watch-animation";

/** Every pose is made on a new skeleton, so nothing of one request can reach another. Only `frames` share theirs. */
export class ScenePoser implements Poser {
	readonly #adapter: Adapter;
	#loaded?: { readonly atlas: string | null; readonly rig: RuntimeRig; readonly split?: SplitScene };
	#physics?: { readonly motionKey: string; readonly history: PhysicsHistory };
	/** A large rig's frames are asked for a few at a time, and a runtime takes quadratic time to make its skeleton. */
	#lastFrames?: { readonly requestKey: string; readonly poseAt: (time: number) => SkeletonInstance };

	constructor(adapter: Adapter) {
		this.#adapter = adapter;
	}

	load(scene: Scene, atlas: string | null, parsedSetup?: object): void {
		this.#loaded = { atlas, rig: this.#rigOf(scene, atlas, parsedSetup) };
	}

	loadDifference(difference: SceneDifference, atlas: string | null): void {
		const split = applyDifference(this.#loaded?.split, difference);
		this.#loaded = { atlas, rig: this.#rigOf(split, atlas), split };
	}

	describe(): RigDescription {
		return describeRig(this.#rig);
	}

	pages(): readonly PageSampling[] {
		return this.#rig.regions.atlas.pages.map(({ minFilter, magFilter, uWrap, vWrap }) => ({
			minFilter,
			magFilter,
			uWrap,
			vWrap,
		}));
	}

	artFit(): ArtFit {
		return artFit(this.#rig);
	}

	meshTriangles(region: string): readonly number[] | null {
		return meshTriangles(this.#rig, region);
	}

	duration(animation: string): number {
		return this.#rig.findAnimation(animation)?.duration || 0;
	}

	pose(request: PoseRequest): Pose {
		const rig = this.#rig;
		const pastPhysicsLimit = this.#wantsPhysics(request) && request.time > PHYSICS_TIME_LIMIT;
		const pinned = this.#pinnedBy(request);
		const natural = this.#playback(request, pinned)(request.time);
		const focus = request.focus && rig.findAttachment(request.focus);
		if (!focus) return { frame: captureFrame(rig, natural, request), pastPhysicsLimit };

		const forced = !shows(natural, focus);
		const own = natural.slotPoses(focus.slot).at(-1)?.getAttachment();
		const displaced = own && own !== focus.attachment ? rig.addressOf(own) : undefined;
		const skeleton = forced ? this.#playback(request, [...pinned, focus])(request.time) : natural;
		for (const pose of skeleton.slotPoses(focus.slot)) pose.color.a ||= 1;
		const frame = captureFrame(rig, skeleton, request);
		for (const pose of skeleton.slotPoses(focus.slot)) pose.deform.length = 0;
		const undeformed = skeleton.shape(focus.slot)?.vertices;
		return { frame, pastPhysicsLimit, focus: undeformed && { forced, displaced, undeformed } };
	}

	frames(request: Parameters<Poser["frames"]>[0], times: readonly number[]): readonly Frame[] {
		const requestKey = JSON.stringify(request);
		if (this.#lastFrames?.requestKey !== requestKey) {
			this.#lastFrames = { requestKey, poseAt: this.#playback(request, this.#pinnedBy(request)) };
		}
		const { poseAt } = this.#lastFrames;
		return times.map((time) => captureFrame(this.#rig, poseAt(time), {}));
	}

	watch(request: WatchRequest, onFrame?: () => void): Played {
		return watchAnimation(this.#rig, request, onFrame);
	}

	sample(request: SampleRequest): Samples {
		return sampleRig(this.#rig, request);
	}

	timelines(animation: string): readonly TimelineDescription[] {
		return this.#rig.findAnimation(animation)?.timelines.map((it) => describeTimeline(this.#rig, it)) ?? [];
	}

	keyedValues(animation: string): readonly KeyedValues[] {
		return keyedValues(this.#rig, animation);
	}

	parts(skins: readonly string[]): readonly Part[] {
		return describeParts(this.#rig, skins);
	}

	drivers(moved: PartName): readonly PartName[] {
		return driversOf(this.#rig, moved);
	}

	events(animation: string): readonly EventKey[] {
		return eventKeys(this.#rig, animation);
	}

	sequenceStrips(animation: string, until: number = this.duration(animation)): readonly SequenceStrip[] {
		return sequenceStrips(this.#rig, animation, until);
	}

	weights(attachment: AttachmentAddress, bone: string): Float32Array | null {
		return boneWeights(this.#rig, attachment, bone);
	}

	costs(request: CostRequest = {}): readonly Cost[] {
		return measureCosts(this.#rig, request);
	}

	get #rig(): RuntimeRig {
		if (!this.#loaded) throw new Error("No scene has been loaded.");
		return this.#loaded.rig;
	}

	#rigOf({ setup, animations }: Scene | SplitScene, atlas: string | null, parsedSetup?: object): RuntimeRig {
		const last = this.#loaded;
		this.#lastFrames = undefined;
		const isLoaded = last?.rig.setupJson === setup && last.atlas === atlas;
		const rig = isLoaded ? last.rig : this.#readSetup(setup, atlas, parsedSetup);
		rig.setAnimations(animations, last?.rig);
		if (rig === last?.rig) this.#physics?.history.forgetWhatChanged();
		else this.#physics = undefined;
		return rig;
	}

	#readSetup(setup: string, atlas: string | null, parsed?: object): RuntimeRig {
		const regions = new Regions(this.#adapter.readAtlas(atlas ?? ""));
		return new RuntimeRig(this.#adapter, this.#adapter.readJson(parsed ?? setup, regions), regions, setup);
	}

	#wantsPhysics({ physics = true }: Pick<PoseRequest, "physics">): boolean {
		return physics && this.#rig.constraints.some(({ kind }) => kind === "physics");
	}

	#pinnedBy({ forced = [] }: Pick<PoseRequest, "forced">): SlotAttachment[] {
		return forced.flatMap((address) => this.#rig.findAttachment(address) ?? []);
	}

	/** Poses one new skeleton, at each time given. */
	#playback(request: Omit<PoseRequest, "time">, pinned: readonly SlotAttachment[]): (time: number) => SkeletonInstance {
		const { animation, loop, skins, crossfade, layers, sliders } = request;
		const motion = { animation, loop, skins, crossfade, layers, sliders };
		const player = new Player(this.#rig, motion, pinned);
		const hasPhysics = this.#wantsPhysics(request);
		let seek: ((time: number) => void) | undefined;
		return (time) => {
			if (hasPhysics && time <= PHYSICS_TIME_LIMIT) {
				seek ??= this.#historyOf(motion).seekerFor(player);
				seek(time);
			} else player.poseWithoutPhysics(time);
			return player.skeleton;
		};
	}

	#historyOf(motion: Motion): PhysicsHistory {
		const motionKey = JSON.stringify(motion);
		if (this.#physics?.motionKey !== motionKey) {
			this.#physics = { motionKey, history: new PhysicsHistory(this.#rig, JSON.parse(motionKey)) };
		}
		return this.#physics.history;
	}
}

function shows(skeleton: SkeletonInstance, { slot, attachment }: SlotAttachment): boolean {
	const pose = skeleton.slotPoses(slot).at(-1);
	return pose?.getAttachment() === attachment && pose.color.a > 0;
}
