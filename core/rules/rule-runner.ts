import { failureOf, ruleFailed } from "./file/rule-failed";
import { type Finding, Reported } from "./finding";
import type { Checks, Reporter, RuleInfo } from "./rule";

type Listeners<Subject, Context> = {
	readonly rule: RuleInfo;
	readonly check: (subject: Subject, context: Context) => void;
}[];

export type RulesByHook<Subjects, Context> = { [Hook in keyof Subjects]?: Listeners<Subjects[Hook], Context> };

export function indexByHook<Subjects, Context>(
	rules: readonly (RuleInfo & { readonly check: Checks<Subjects, Context> })[],
): RulesByHook<Subjects, Context> {
	const index: Record<string, unknown[]> = {};
	for (const rule of rules) {
		for (const [hook, check] of Object.entries(rule.check)) index[hook] = [...(index[hook] ?? []), { rule, check }];
	}
	return index as RulesByHook<Subjects, Context>;
}

/** Shows the subjects of one tier to the rules that ask for them, and gathers what they report. */
export class RuleRunner<Subjects, Context extends Reporter> {
	readonly findings: Finding[] = [];
	private readonly context: Context;
	private failed: readonly RuleInfo[] = [];
	private current: RuleInfo = ruleFailed;

	constructor(
		private readonly rules: RulesByHook<Subjects, Context>,
		contextWith: (report: Reporter["report"]) => Context,
	) {
		this.context = contextWith((report) => this.findings.push(new Reported(this.current, report)));
	}

	show<Hook extends keyof Subjects>(hook: Hook, subject: Subjects[Hook]): void {
		for (const { rule, check } of this.rules[hook] ?? []) {
			this.current = rule;
			try {
				check(subject, this.context);
			} catch (error) {
				if (this.failed.includes(rule)) continue;
				this.findings.push(new Reported(ruleFailed, failureOf(rule, error)));
				this.failed = [...this.failed, rule];
			}
		}
	}
}
