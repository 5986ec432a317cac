import type { FormatVisitor, NameUse } from "../format/walk-format";
import type { Rig } from "../rig/rig";
import { declarationsOf } from "../rig/rig";
import { failureOf, ruleFailed } from "./file/rule-failed";
import type { Report, Rule, RuleContext, RuleInfo, Subjects } from "./rule";

type Listeners<Hook extends keyof Subjects> = {
	readonly rule: Rule;
	readonly check: NonNullable<Rule["check"][Hook]>;
}[];

export type RulesByHook = { [Hook in keyof Subjects]?: Listeners<Hook> };

export function indexByHook(rules: readonly Rule[]): RulesByHook {
	const index: Record<string, { rule: Rule; check: unknown }[]> = {};
	for (const rule of rules) {
		for (const [hook, check] of Object.entries(rule.check)) index[hook] = [...(index[hook] ?? []), { rule, check }];
	}
	return index;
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
		const listeners: Listeners<Hook> = this.rules[hook] ?? [];
		for (const { rule, check } of listeners) {
			this.current = rule;
			try {
				check(subject, this.context);
			} catch (error) {
				if (!this.failed.has(rule)) this.findings.push({ rule: ruleFailed, report: failureOf(rule, error) });
				this.failed.add(rule);
			}
		}
	}

	/** Passes on what a walk of the format meets. */
	readonly visitor: FormatVisitor = {
		unknownMember: (met) => this.show("unknownMember", met),
		foreignMember: (met) => this.show("foreignMember", met),
		missingMember: (met) => this.show("missingMember", met),
		wrongKind: (met) => this.show("wrongKind", met),
		wrongVariant: (met) => this.show("wrongVariant", met),
		unknownChoice: (met) => this.show("unknownChoice", met),
		outOfRange: (met) => this.show("outOfRange", met),
		largeNumber: (met) => this.show("largeNumber", met),
		color: (met) => this.show("color", met),
		name: (met) => this.showName(met),
	};

	private showName(use: NameUse): void {
		const { name, type } = use;
		if (type.declares) this.show("declaration", use);
		else if (name === "" && type.empty !== undefined) return;
		else if (type.of === "attachment") this.show("attachmentKey", use);
		else if (!declarationsOf(this.context.rig, type.of).get(name)) this.show("unknownName", use);
	}
}
