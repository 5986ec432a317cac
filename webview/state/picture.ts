import type { Subject } from "../../core/protocol/subject";
import type { FrameSlot } from "../../runtime/frame";
import type { Pose, PoseRequest } from "../../runtime/poser";
import type { LoadedRig } from "./loaded-rig";

/** A pose, with the request and the subject that it answers, so that what is drawn and said always agrees. */
export interface Picture extends Pose {
	readonly rig: LoadedRig;
	readonly request: PoseRequest;
	readonly subject: Subject | null;
}

/** The slot that the picture's subject is about, if it shows anything. */
export function subjectSlot({ subject, frame }: Picture): FrameSlot | undefined {
	const name = subject?.attachment?.slot ?? subject?.slot;
	return frame.slots.find((slot) => slot.name === name);
}
