import { type PoseOptions, requireNames, selectionFor } from "../../posing/frame-of";
import { openPosable, type PosableFile } from "../open-posable";
import { subjectOf } from "../report-path";

/** The flags that choose a pose, for `pose` and `render`. */
export interface PoseFlags extends PoseOptions {
	readonly atlas?: string;
}

/** Loads only the animation and the skins that a pose needs, and throws when the rig lacks one. */
export async function openForPose(file: string, flags: PoseFlags): Promise<PosableFile> {
	const selection = selectionFor(flags);
	const rig = await openPosable(file, { atlas: flags.atlas, selection });
	requireNames(subjectOf(file), rig, selection);
	return rig;
}
