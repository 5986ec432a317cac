import { batch, computed, effect } from "@preact/signals";
import { errorMessage } from "../../core/base/error-message";
import type { Subject } from "../../core/protocol/subject";
import type { FrameSlot } from "../../runtime/frame";
import { PHYSICS_TIME_LIMIT, type Pose, type PoseRequest } from "../../runtime/poser";
import { frameAnimation } from "./camera";
import { catchUpWith } from "./catching-up";
import { clock, crossfade, lapStart } from "./clock";
import { tracks } from "./layers";
import { type LoadedRig, readyRig } from "./loaded-rig";
import { type Notice, setNotice } from "./notices";
import { forcedAttachments, heldSliders, hiddenSlots, soloSlots } from "./overrides";
import { duration, loop } from "./playback";
import { perRig } from "./remembered";
import { animation, shownSkins, time } from "./selection";
import { subject } from "./subject";

/** A pose, with the request and the subject that it answers, so that what is drawn and said always agrees. */
export interface Picture extends Pose {
	readonly rig: LoadedRig;
	readonly request: PoseRequest;
	readonly subject: Subject | null;
}

const PAST_PHYSICS_LIMIT: Notice = {
	severity: "info",
	text: `Physics is left out after ${PHYSICS_TIME_LIMIT} seconds.`,
};

/** The last good picture. */
export const picture = perRig<Picture | null>(null);

/** Everything that the user has set up. */
export const poseRequest = computed(
	(): PoseRequest => ({
		animation: animation.value ?? undefined,
		time: clock.value,
		// The first lap does not wrap, so that its last key can be shown.
		loop: loop.value && lapStart.value > 0 && time.value < duration.value,
		skins: shownSkins.value,
		focus: subject.value?.attachment,
		crossfade: crossfade.value ?? undefined,
		layers: tracks.value,
		hidden: hiddenSlots.value,
		solo: soloSlots.value,
		forced: forcedAttachments.value,
		sliders: heldSliders.value,
	}),
);

/** Poses the rig again whenever it or the request changes, and at no other time. */
export function keepPicturePosed(): void {
	const repose = catchUpWith(async () => {
		const rig = readyRig.value;
		if (rig === null) return;
		try {
			await pose(rig);
		} catch (error) {
			if (readyRig.value !== rig) return;
			const text = `The Spine ${rig.scene.version} runtime could not pose this rig. ${errorMessage(error)}`;
			setNotice("pose", { severity: "error", text });
		}
	});
	effect(() => {
		readyRig.value;
		poseRequest.value;
		subject.value;
		repose();
	});
}

async function pose(rig: LoadedRig): Promise<void> {
	const asked = { rig, request: poseRequest.value, subject: subject.value };
	const [posed, applyFraming] = await Promise.all([
		rig.poser.call("pose", asked.request),
		frameAnimation(rig, asked.request),
	]);
	if (readyRig.value !== rig) return;
	batch(() => {
		setNotice("pose", posed.pastPhysicsLimit ? PAST_PHYSICS_LIMIT : null);
		applyFraming();
		picture.value = { ...posed, ...asked };
	});
}

/** The slot that the picture's subject is about, if it shows anything. */
export function subjectSlot({ subject, frame }: Picture): FrameSlot | undefined {
	const name = subject?.attachment?.slot ?? subject?.slot;
	return frame.slots.find((slot) => slot.name === name);
}
