import type { Scene } from "../core/protocol/scene";
import type { Adapter, Puppet } from "./adapters/adapter";
import { captureFrame } from "./capture-frame";
import type { PageSampling } from "./frame";
import { LoadedRig, type SlotAttachment } from "./loaded-rig";
import type { Pose, PoseRequest, Poser } from "./poser";
import { Regions } from "./regions";

/** Every pose is made on a new skeleton, so nothing of one request can reach the next. */
export class ScenePoser implements Poser {
	readonly #adapter: Adapter;
	#loaded?: { readonly setup: string; readonly atlas: string | null; readonly rig: LoadedRig };

	constructor(adapter: Adapter) {
		this.#adapter = adapter;
	}

	load({ setup, animations }: Scene, atlas: string | null): void {
		const last = this.#loaded;
		const rig = last?.setup === setup && last.atlas === atlas ? last.rig : this.#readSetup(setup, atlas);
		rig.setAnimations(animations);
		this.#loaded = { setup, atlas, rig };
	}

	pages(): readonly PageSampling[] {
		return this.#rig.regions.pages.map(({ minFilter, magFilter, uWrap, vWrap }) => ({
			minFilter,
			magFilter,
			uWrap,
			vWrap,
		}));
	}

	duration(animation: string): number {
		return this.#rig.findAnimation(animation)?.duration || 0;
	}

	pose(request: PoseRequest): Pose {
		const rig = this.#rig;
		const natural = this.#play(request);
		const focus = request.focus && rig.findAttachment(request.focus);
		if (!focus) return { frame: captureFrame(rig, natural) };

		const forced = !shows(natural, focus);
		const puppet = forced ? this.#play(request, focus) : natural;
		for (const pose of puppet.slotPoses(focus.slot)) pose.color.a ||= 1;
		const frame = captureFrame(rig, puppet);
		for (const pose of puppet.slotPoses(focus.slot)) pose.deform.length = 0;
		const undeformed = puppet.shape(focus.slot)?.vertices;
		return undeformed ? { frame, focus: { forced, undeformed } } : { frame };
	}

	get #rig(): LoadedRig {
		if (!this.#loaded) throw new Error("No scene has been loaded.");
		return this.#loaded.rig;
	}

	#readSetup(setup: string, atlas: string | null): LoadedRig {
		const regions = new Regions(this.#adapter.readAtlas(atlas ?? ""));
		return new LoadedRig(this.#adapter, this.#adapter.readJson(setup, regions), regions);
	}

	#play(request: PoseRequest, pinned?: SlotAttachment): Puppet {
		const puppet = this.#rig.createPuppet(request.skins);
		puppet.setupPose();
		if (pinned) pin(puppet, pinned);
		const animation = request.animation === undefined ? undefined : this.#rig.findAnimation(request.animation);
		if (animation) {
			const entry = puppet.setTrack(0, animation);
			entry.animationEnd = Number.MAX_VALUE;
			entry.trackTime = Math.fround(request.time);
		}
		puppet.applyTracks();
		puppet.updateWorld();
		return puppet;
	}
}

function shows(puppet: Puppet, { slot, attachment }: SlotAttachment): boolean {
	const pose = puppet.slotPoses(slot).at(-1);
	return pose?.getAttachment() === attachment && pose.color.a > 0;
}

/** Attachment keys and sliders all go through `setAttachment`; deaf to them, the slot still takes deforms and frames. */
function pin(puppet: Puppet, { slot, attachment }: SlotAttachment): void {
	for (const pose of puppet.slotPoses(slot)) {
		pose.setAttachment(attachment);
		pose.setAttachment = () => {};
	}
}
