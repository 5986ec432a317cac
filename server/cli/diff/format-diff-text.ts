import { rounded } from "../../../core/base/numbers";
import { counted, printable } from "../../../core/base/wording";
import { hasDifferences, listDifferences, type PoseDiff, type RigDiff } from "../../../runtime";

export function formatDiffText(diff: RigDiff): string {
	const lines = [
		...linesOf("(setup pose)", diff.setup),
		...diff.animations.flatMap((animation) => linesOf(animation.name, animation)),
		"",
		...diff.notes,
		summary(diff),
	];
	return `${lines.map(printable).join("\n")}\n`;
}

const MOST_LISTED = 20;
const INDENT = " ".repeat(9);

function linesOf(name: string, diff: PoseDiff): string[] {
	const differences = listDifferences(diff);
	const lines = differences
		.slice(0, MOST_LISTED)
		.map(({ time, message }) => (time === undefined ? message : `at ${rounded(time)} s, ${message}`));
	if (differences.length > MOST_LISTED) lines.push(`and ${differences.length - MOST_LISTED} more; see --format json`);
	return [diff.status.padEnd(INDENT.length) + name, ...lines.map((line) => `${INDENT}  ${line}`)];
}

function summary(diff: RigDiff): string {
	if (!hasDifferences(diff)) return "The poses are the same.";
	const counts = (["changed", "added", "removed", "same"] as const).flatMap((status) => {
		const count = diff.animations.filter((animation) => animation.status === status).length;
		return count > 0 ? `${count} ${status}` : [];
	});
	const animations = [counted(diff.animations.length, "animation"), counts.join(", ")].filter(Boolean).join(": ");
	return `Setup pose: ${diff.setup.status}. ${animations}.`;
}
