import { PHYSICS_TIME_LIMIT } from "../../../runtime/poser";
import { CommandError } from "../command-error";
import { openPosable, printLeftOut } from "./open-posable";
import { formatPoseReport, poseReport } from "./pose-report";
import { requireName } from "./require-name";

export interface PoseOptions {
	readonly animation?: string;
	readonly time?: number;
	readonly skin?: readonly string[];
	readonly atlas?: string;
	readonly physics: boolean;
}

/** `rigscope pose`. Returns the exit code. */
export async function runPose(file: string, options: PoseOptions): Promise<number> {
	const { animation, time = 0, skin: skins = [], physics } = options;
	const animations = animation === undefined ? [] : [animation];
	const rig = await openPosable(file, { atlas: options.atlas, selection: { skins, animations } });
	for (const name of animations) requireName(rig.path, "animation", name, rig.animationNames);
	for (const name of skins) requireName(rig.path, "skin", name, rig.skinNames);

	const { frame, pastPhysicsLimit } = rig.withPoser((poser) => poser.pose({ animation, time, skins, physics }));
	if (pastPhysicsLimit) {
		throw new CommandError(
			`${rig.path}: physics is replayed for at most ${PHYSICS_TIME_LIMIT} seconds; give an earlier --time, or --no-physics`,
		);
	}
	printLeftOut(rig);
	process.stdout.write(formatPoseReport(poseReport(frame, animation ?? null, time)));
	return 0;
}
