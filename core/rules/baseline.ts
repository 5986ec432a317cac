import { escapeSegment } from "../base/pointer";
import { JsonNode } from "../json/json-node";
import type { BaselineEntry, Severity } from "../protocol/problem";
import { ancestry } from "../rig/timelines";
import type { Finding } from "./finding";

export function baselineEntryOf({ rule, report }: Finding, severity: Severity, message: string): BaselineEntry {
	const node = report.at instanceof JsonNode ? report.at : undefined;
	const value = node?.string ?? node?.number ?? node?.boolean;
	// A suggestion depends on the rest of the rig.
	const [statement = ""] = message.split(" Did you mean ");
	const mentioned = statement.replace(/\bline \d+/g, "").match(/"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?/g) ?? [];
	const facts = [...(value === undefined ? [] : [JSON.stringify(value)]), ...[...mentioned].sort()];
	const place = (node ? ancestry(node) : []).map((step) => `/${escapeSegment(labelOf(step))}`).join("");
	return { code: rule.code, severity, place, facts: [...new Set(facts)].join(" ") };
}

/** Gives a function that says whether an entry is in the baseline. Each recorded one answers for one problem. */
export function takerOf(baseline: readonly BaselineEntry[]): (entry: BaselineEntry) => boolean {
	const keyOf = ({ code, severity, place, facts }: BaselineEntry): string =>
		JSON.stringify([code, severity, place, facts]);
	const left = new Map<string, number>();
	for (const key of baseline.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
	return (entry) => {
		const count = left.get(keyOf(entry)) ?? 0;
		left.set(keyOf(entry), count - 1);
		return count > 0;
	};
}

function labelOf(node: JsonNode): string {
	if (node.parent?.kind !== "array" || node.kind !== "object") return String(node.key);
	const isInAnimation = ancestry(node)[0]?.name === "animations";
	const name = node.member(isInAnimation ? "slot" : "name")?.string;
	return name ?? (isInAnimation ? `@${node.member("time")?.number ?? 0}` : String(node.key));
}
