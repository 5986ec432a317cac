import { printNotes } from "../open-posable";
import { frameOf, openForPose, type PoseOptions } from "./open-for-pose";
import { formatPoseReport, poseReport } from "./pose-report";

/** `rigscope pose`. Returns the exit code. */
export async function runPose(file: string, options: PoseOptions): Promise<number> {
	const rig = await openForPose(file, options);
	const report = poseReport(frameOf(rig, options), options.animation ?? null, options.time ?? 0);
	printNotes(rig);
	process.stdout.write(formatPoseReport(report));
	return 0;
}
