import type { FormatVisitor } from "../format/walk-format";
import type { Rig } from "../rig/rig";
import { failureOf, ruleFailed } from "./file/rule-failed";
import type { Report, Rule, RuleContext, RuleInfo, Subjects } from "./rule";

export type RulesByHook = ReadonlyMap<string, readonly Rule[]>;

export function indexByHook(rules: readonly Rule[]): RulesByHook {
	const hooks = new Set(rules.flatMap((rule) => Object.keys(rule.check)));
	return new Map([...hooks].map((hook) => [hook, rules.filter((rule) => hook in rule.check)]));
}

/** Shows subjects to the rules that ask for them, and gathers what they report. */
export class RuleRunner {
	readonly findings: { readonly rule: RuleInfo; readonly report: Report }[] = [];
	private readonly context: RuleContext;
	private readonly failed = new Set<RuleInfo>();
	private current: RuleInfo = ruleFailed;

	constructor(
		rig: Rig,
		private readonly rules: RulesByHook,
	) {
		this.context = { rig, report: (report) => this.findings.push({ rule: this.current, report }) };
	}

	show<Hook extends keyof Subjects>(hook: Hook, subject: Subjects[Hook]): void {
		for (const rule of this.rules.get(hook) ?? []) {
			this.current = rule;
			try {
				rule.check[hook]?.(subject, this.context);
			} catch (error) {
				if (!this.failed.has(rule)) this.findings.push({ rule: ruleFailed, report: failureOf(rule, error) });
				this.failed.add(rule);
			}
		}
	}

	/** Passes on what a walk of the format meets. */
	visitor(): FormatVisitor {
		return {
			unknownMember: (met) => this.show("unknownMember", met),
			foreignMember: (met) => this.show("foreignMember", met),
			missingMember: (met) => this.show("missingMember", met),
			wrongKind: (met) => this.show("wrongKind", met),
			wrongVariant: (met) => this.show("wrongVariant", met),
			unknownChoice: (met) => this.show("unknownChoice", met),
			outOfRange: (met) => this.show("outOfRange", met),
			largeNumber: (met) => this.show("largeNumber", met),
			color: (met) => this.show("color", met),
			name: (met) => this.show("name", met),
		};
	}
}
