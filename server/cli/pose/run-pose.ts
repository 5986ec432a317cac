import { printable } from "../../../core/base/wording";
import type { Pose } from "../../library/public-types";
import { frameOf } from "../../posing/frame-of";
import { poseReport } from "../../posing/pose-report";
import { printNotes } from "../open-posable";
import { openForPose, type PoseFlags } from "./open-for-pose";

interface PoseCommandOptions extends Omit<PoseFlags, "time"> {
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

/** One pose is an object, and several are an array of such objects. */
function formatPoseReports(reports: readonly Pose[]): string {
	const objects = reports.map(formatPoseReport).join(",\n");
	return reports.length === 1 ? `${objects}\n` : `[\n  ${objects.replaceAll("\n", "\n  ")}\n]\n`;
}

/** One bone or slot a line, so that two poses can be compared with a line diff. */
function formatPoseReport({ bones, slots, ...head }: Pose): string {
	const lines = (items: readonly object[]): string => items.map((item) => `\n    ${json(item)}`).join(",");
	const members = [
		...Object.entries(head).map(([name, value]) => `"${name}": ${json(value)}`),
		`"bones": [${lines(bones)}\n  ]`,
		`"slots": [${lines(slots)}\n  ]`,
	];
	return `{\n  ${members.join(",\n  ")}\n}`;
}

function json(value: unknown): string {
	return printable(JSON.stringify(value));
}
