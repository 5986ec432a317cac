import { lastAtOrBefore } from "../base/numbers";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import type { Finding, Verdict } from "./finding";
import type { Report, RuleInfo } from "./rule";

/** The finding that stands for some of the `repeats` in a row. */
export class Folded implements Finding {
	readonly standsAlone = true;

	constructor(
		readonly repeats: Repeats,
		private readonly first: number,
		readonly count: number,
	) {}

	get rule(): RuleInfo {
		return this.repeats.rule;
	}

	get verdict(): Verdict {
		return this.repeats.verdict;
	}

	get report(): Report {
		return this.repeats.reportAt(this.first);
	}

	get start(): number {
		return this.repeats.part.start + (this.repeats.starts[this.first] ?? 0);
	}

	get end(): number {
		return this.repeats.part.start + (this.repeats.ends[this.first + this.count - 1] ?? 0);
	}

	startsIn({ start, end }: Span): boolean {
		const { part, starts } = this.repeats;
		const last = Math.min(lastAtOrBefore(starts, end - 1 - part.start), this.first + this.count - 1);
		return last >= this.first && part.start + (starts[last] ?? 0) >= start;
	}

	unfolded(most = this.count): Finding[] {
		return Array.from({ length: Math.min(most, this.count) }, (_, at) => new Folded(this.repeats, this.first + at, 1));
	}
}

/** Where in a part one mistake is made, and the reports that are in use. */
export class Repeats {
	readonly rule: RuleInfo;
	readonly verdict: Verdict;
	readonly hasRivals: boolean;
	readonly count: number;
	/** From the start of the part, which an edit before it moves whole. */
	readonly starts: readonly number[];
	readonly ends: readonly number[];
	private remembered: Report[] = [];
	private lastRead = -1;

	constructor(
		readonly part: JsonNode,
		{ findings, hasRivals }: Alike,
		/** Has `remember` called, by running the rules again. */
		private readonly recall: () => void,
	) {
		const [{ rule, verdict }] = findings;
		// The words and the fix would hold on to the keys.
		const { at, part: nameOrValue, about, severity, effect, followsOn, explains, engines } = verdict;
		this.verdict = { at, part: nameOrValue, about, severity, effect, followsOn, explains, engines };
		[this.rule, this.hasRivals, this.count] = [rule, hasRivals, findings.length];
		const origin = part.start;
		this.starts = findings.map(({ start }) => start - origin);
		this.ends = findings.map(({ end }) => end - origin);
		this.remember(findings);
	}

	reportAt(index: number): Report {
		if (!this.remembered[index]) this.recall();
		const report = this.remembered[index];
		if (!report) throw new Error(`The rule ${this.rule.code} no longer finds what it found in the same keys.`);
		this.lastRead = Math.max(this.lastRead, index);
		return report;
	}

	remember(findings: readonly Finding[]): void {
		this.remembered = findings.map(({ report }) => report);
	}

	forgetUnread(): void {
		this.remembered = this.lastRead < 0 ? [] : this.remembered.slice(0, this.lastRead + SPARE);
		this.lastRead = -1;
	}
}

/** As a problem elsewhere comes and goes, so do the last of those that are told. */
const SPARE = 200;

/** Findings that can share a verdict. */
export interface Alike {
	/** In the order of the text. */
	readonly findings: readonly [Finding, ...Finding[]];
	readonly hasRivals: boolean;
}

/** Lets go of each report that has not been read since the last call. */
export function forgetUnread(findings: readonly Finding[]): void {
	for (const finding of findings) if (finding instanceof Folded) finding.repeats.forgetUnread();
}

/** Whether one of those that it stands for starts where another of the same keys does. */
export function hasRivalInKeys(finding: Finding): boolean {
	return finding instanceof Folded && finding.repeats.hasRivals;
}
