import { batch, computed, effect } from "@preact/signals";
import { errorMessage } from "../../core/protocol/error-message";
import { latestOnly } from "../../core/protocol/latest-only";
import type { Subject } from "../../core/protocol/subject";
import type { FrameSlot } from "../../runtime/frame";
import type { Pose, PoseRequest } from "../../runtime/poser";
import { frameAnimation } from "./camera";
import { type LoadedRig, readyRig } from "./loaded-rig";
import { setNotice } from "./notices";
import { perRig } from "./remembered";
import { animation, shownSkins, time } from "./selection";
import { subject } from "./subject";

/** A pose, with the request and the subject that it answers, so that what is drawn and said always agrees. */
export interface Picture extends Pose {
	readonly request: PoseRequest;
	readonly subject: Subject | null;
}

/** The last good picture. */
export const picture = perRig<Picture | null>(null);

/** Everything that the user has set up. */
export const poseRequest = computed(
	(): PoseRequest => ({
		animation: animation.value ?? undefined,
		time: time.value,
		skins: shownSkins.value,
		focus: subject.value?.attachment,
	}),
);

/** Poses the rig again whenever it or the request changes, and at no other time. */
export function keepPicturePosed(): void {
	const repose = latestOnly(async () => {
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
	const asked = { request: poseRequest.value, subject: subject.value };
	const [posed, applyFraming] = await Promise.all([
		rig.poser.call("pose", asked.request),
		frameAnimation(rig, asked.request),
	]);
	if (readyRig.value !== rig) return;
	batch(() => {
		setNotice("pose", null);
		applyFraming();
		picture.value = { ...posed, ...asked };
	});
}

/** The slot that the picture's subject is about, if it shows anything. */
export function subjectSlot({ subject, frame }: Picture): FrameSlot | undefined {
	const name = subject?.attachment?.slot ?? subject?.slot;
	return frame.slots.find((slot) => slot.name === name);
}
