import { printable } from "../../../core/base/wording";
import type { Frame } from "../../../runtime";

/** What `rigscope pose` prints. Scripts rely on it: add fields, and never change one. */
export interface PoseReport {
	readonly version: 1;
	/** Null for the setup pose. */
	readonly animation: string | null;
	readonly time: number;
	readonly bones: readonly { name: string; x: number; y: number; rotation: number }[];
	readonly slots: readonly {
		name: string;
		attachment: string;
		region: string | null;
		color: readonly number[];
		vertices: readonly number[];
	}[];
}

export function poseReport(frame: Frame, animation: string | null, time: number): PoseReport {
	return {
		version: 1,
		animation,
		time,
		bones: frame.bones.map(({ name, x, y, a, c }) => ({
			name,
			x: round(x),
			y: round(y),
			rotation: round((Math.atan2(c, a) * 180) / Math.PI),
		})),
		slots: frame.slots.map(({ name, attachment, region, color, vertices }) => ({
			name,
			attachment,
			region,
			color: color.map(round),
			vertices: Array.from(vertices, round),
		})),
	};
}

/** One pose is an object, and several are an array of such objects. */
export function formatPoseReports(reports: readonly PoseReport[]): string {
	const objects = reports.map(formatPoseReport).join(",\n");
	return reports.length === 1 ? `${objects}\n` : `[\n  ${objects.replaceAll("\n", "\n  ")}\n]\n`;
}

/** One bone or slot a line, so that two poses can be compared with a line diff. */
function formatPoseReport({ bones, slots, ...head }: PoseReport): string {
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

/** Drops the noise of float32 and of trigonometry. */
function round(value: number): number {
	return Math.round(value * 1e5) / 1e5;
}
