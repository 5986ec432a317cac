import { counted, printable } from "../../../core/base/wording";
import { type Conflict, type Merged, showValue } from "../../../core/protocol/merge";

export interface MergeReport extends Omit<Merged, "text"> {
	readonly version: 1;
	readonly path: string;
	/** The same merge with their side at each open conflict, where that was written. */
	readonly theirsFile: string | null;
}

/** Nothing for a merge that had no conflict. */
export function formatMergeText({ path, theirsFile, conflicts, settled }: MergeReport, isInGit: boolean): string {
	const kept = isInGit ? ", and git has theirs" : theirsFile === null ? "" : `, and ${theirsFile} has theirs`;
	const summary = [
		`${counted(conflicts.length, "conflict")}: ${path === "-" ? "the output" : path} has our side${kept}.`,
		`To settle, merge ${isInGit ? "git's three versions" : "again"} with --ours PLACE, --theirs PLACE or --prefer SIDE, or run "Rigscope: Settle Merge Conflicts" in VS Code.`,
	];
	const lines = [
		...settled.map(({ place, side }) => `settled ${place}: ${side}`),
		...conflicts.flatMap(linesOf),
		...(conflicts.length > 0 ? summary : []),
	];
	return lines.map((line) => `${printable(line)}\n`).join("");
}

function linesOf(conflict: Conflict): string[] {
	const { pointer, place, message } = conflict;
	return [
		`conflict ${pointer}`,
		`  ${message}`,
		...(place === pointer ? [] : [`  place:  ${place}`]),
		...(["base", "ours", "theirs"] as const).map(
			(source) => `  ${`${source}:`.padEnd(8)}${showValue(conflict[source], 200)}`,
		),
		"",
	];
}
