import { jsonReport } from "../json-report";
import { openPosable, printNotes } from "../open-posable";
import { formatStatsText } from "./format-stats-text";

export interface StatsOptions {
	readonly format: "text" | "json";
	readonly atlas?: string;
}

/** `rigscope stats`. Returns the exit code, which is 0 over budget too: a cost is not a problem. */
export async function runStats(file: string, { format, atlas }: StatsOptions): Promise<number> {
	const rig = await openPosable(file, { atlas });
	const costs = rig.withPoser((poser) => poser.costs({ budgets: rig.config.budgets }));
	printNotes(rig);
	const report = { version: 1, path: rig.path, costs };
	process.stdout.write(format === "json" ? jsonReport(report) : formatStatsText(rig, costs));
	return 0;
}
