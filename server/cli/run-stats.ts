import { rounded } from "../../core/base/numbers";
import { printable, quote } from "../../core/base/wording";
import { COST_LABELS, type Cost, type WorstFrame } from "../../runtime";
import { jsonReport } from "./json-report";
import { openPosable, type PosableFile, printNotes } from "./open-posable";

export interface StatsOptions {
	readonly format: "text" | "json";
	readonly atlas?: string;
	readonly failOn?: "high" | "over";
}

/** `rigscope stats`. Returns the exit code. A cost is not a problem, so only `failOn` makes it 1. */
export async function runStats(file: string, { format, atlas, failOn }: StatsOptions): Promise<number> {
	const rig = await openPosable(file, { atlas });
	const costs = rig.withPoser((poser) => poser.costs({ budgets: rig.config.budgets }));
	printNotes(rig);
	const report = { version: 1, path: rig.path, costs };
	process.stdout.write(format === "json" ? jsonReport(report) : formatStatsText(rig, costs));
	const failing = failOn ? costs.filter(({ status }) => status === failOn || status === "over") : [];
	if (failing.length === 0) return 0;
	process.stderr.write(`rigscope: over budget: ${failing.map(({ name, value }) => `${name} ${value}`).join(", ")}\n`);
	return 1;
}

function formatStatsText(rig: Pick<PosableFile, "path" | "art">, costs: readonly Cost[]): string {
	const rows = costs.map(({ name, value, fine, limit, status, worst }) =>
		row(COST_LABELS[name], [value, fine, limit], status, worst ? describeFrame(worst) : ""),
	);
	const notes =
		rig.art.kind === "atlas" ? [] : ["", "No atlas was found, so what is drawn counts as unclipped and on one page."];
	return [printable(rig.path), row("", ["Found", "Fine", "Limit"], "", "Worst frame"), ...rows, ...notes, ""].join(
		"\n",
	);
}

function row(label: string, figures: readonly (number | string)[], status: string, worst: string): string {
	const columns = figures.map((figure) => figure.toLocaleString("en-US").padStart(7));
	return `  ${label.padEnd(21)} ${columns.join(" ")}  ${status.padEnd(4)}  ${worst}`.trimEnd();
}

function describeFrame({ animation, time, skins }: WorstFrame): string {
	const when = animation === null ? "setup pose" : `${quote(animation)} at ${rounded(time)} s`;
	const worn = skins.filter((skin) => skin !== "default").map((skin) => `, skin ${quote(skin)}`);
	return when + worn.join("");
}
