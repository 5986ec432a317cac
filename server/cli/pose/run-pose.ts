import { printNotes } from "../open-posable";
import { frameOf, openForPose, type PoseOptions } from "./open-for-pose";
import { formatPoseReports, poseReport } from "./pose-report";

interface PoseCommandOptions extends Omit<PoseOptions, "time"> {
	readonly time?: readonly number[];
}

/** `rigscope pose`. Returns the exit code. */
export async function runPose(file: string, { time: times = [0], ...options }: PoseCommandOptions): Promise<number> {
	const rig = await openForPose(file, options);
	const reports = times.map((time) => poseReport(frameOf(rig, { ...options, time }), options.animation ?? null, time));
	printNotes(rig);
	process.stdout.write(formatPoseReports(reports));
	return 0;
}
