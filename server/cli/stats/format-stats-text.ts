import { rounded } from "../../../core/base/numbers";
import { printable, quote } from "../../../core/base/wording";
import { COST_LABELS, type Cost, type WorstFrame } from "../../../runtime";
import type { PosableRig } from "../open-posable";

export function formatStatsText(rig: Pick<PosableRig, "path" | "art">, costs: readonly Cost[]): string {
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
