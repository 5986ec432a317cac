import { listed, quote } from "../base/wording";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { type Budget, type Budgets, DEFAULT_BUDGETS } from "../protocol/budgets";
import { ENGINES, type Engine } from "../protocol/engine";
import type { Problem, Severity, Span } from "../protocol/problem";
import { FORMAT_VERSIONS } from "../protocol/version";
import { fileEncoding } from "../rules/art/file-encoding";
import { suggesting } from "../rules/did-you-mean";
import { RULES } from "../rules/registry";
import { garbledAt, type TextEncoding } from "../sniff/text-encoding";
import { nearestName } from "../text/nearest-name";
import { type Config, DEFAULT_CONFIG } from "./config";

/** Reads a config file. Whatever is wrong in it gives a problem, and keeps its default. */
export function parseConfig(text: string, encoding: TextEncoding = "utf-8"): { config: Config; problems: Problem[] } {
	const start = garbledAt(text, encoding);
	if (start !== undefined) {
		const message = "The config is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.";
		const problem = { code: fileEncoding.code, message, pointer: "", start, end: start + 1, fixes: [] };
		return { config: DEFAULT_CONFIG, problems: [{ ...problem, severity: "error" }] };
	}
	const { root, errors } = new JsonDocument(text);
	const reader = new ConfigReader();
	for (const error of errors) reader.report(root, error.message, error);
	const config = errors.length > 0 && root.kind !== "object" ? DEFAULT_CONFIG : reader.read(root);
	return { config, problems: reader.problems.sort((a, b) => a.start - b.start) };
}

export const RULE_SETTINGS = ["off", "hint", "warning", "error"] as const;

const SETTINGS = ["$schema", "runtime", "engines", "rules", "atlases", "budgets", "exclude"];

class ConfigReader {
	readonly problems: Problem[] = [];

	read(root: JsonNode): Config {
		this.knownMembers(root, "setting", SETTINGS);
		const runtime = root.member("runtime");
		return {
			runtime: runtime && this.oneOf(runtime, FORMAT_VERSIONS),
			engines: this.engines(root.member("engines")),
			severities: this.severities(root.member("rules")),
			atlases: this.atlases(root.member("atlases")),
			budgets: this.budgets(root.member("budgets")),
			exclude: this.exclude(root.member("exclude")),
		};
	}

	report(node: JsonNode, message: string, { start, end }: Span = node): void {
		this.problems.push({
			code: "invalid-config",
			severity: "error",
			message,
			pointer: node.pointer,
			start,
			end,
			fixes: [],
		});
	}

	private engines(engines: JsonNode | undefined): Engine[] {
		if (!engines) return [];
		const choices = listed(ENGINES.map(quote), "or");
		if (engines.kind !== "array") this.report(engines, '"engines" must be a list, such as ["csharp"].');
		return engines.items().flatMap((item) => {
			const engine = ENGINES.find((name) => name === item.string);
			if (!engine) this.report(item, `Each item of "engines" must be ${choices}.`);
			return engine ?? [];
		});
	}

	private severities(rules: JsonNode | undefined): Config["severities"] {
		const severities = new Map<string, Severity | "off">();
		const codes = RULES.map(({ code }) => code);
		for (const rule of this.knownMembers(rules, "rule", codes)) {
			const setting = this.oneOf(rule, RULE_SETTINGS);
			if (setting) severities.set(rule.name, setting);
		}
		return severities;
	}

	private atlases(atlases: JsonNode | undefined): Config["atlases"] {
		return this.members(atlases).flatMap((entry) => {
			if (entry.name && entry.string) return [{ glob: entry.name, file: entry.string }];
			this.report(entry, 'Each entry of "atlases" gives a glob and a path, as in "heroes/*.json": "heroes.atlas".');
			return [];
		});
	}

	private budgets(budgets: JsonNode | undefined): Budgets {
		const given = new Map(
			this.knownMembers(budgets, "budget", Object.keys(DEFAULT_BUDGETS)).map((budget) => [budget.name, budget]),
		);
		const entries = Object.entries(DEFAULT_BUDGETS).map(([name, usual]) => [name, this.budget(given.get(name), usual)]);
		return { ...DEFAULT_BUDGETS, ...Object.fromEntries(entries) };
	}

	private budget(budget: JsonNode | undefined, usual: Budget): Budget {
		if (!budget) return usual;
		if (budget.kind !== "object") {
			this.report(budget, `A budget is written like { "fine": ${usual.fine}, "limit": ${usual.limit} }.`);
			return usual;
		}
		this.knownMembers(budget, "budget field", ["fine", "limit"]);
		const [fine, limit] = ["fine", "limit"].map((name) => this.amount(budget.member(name)));
		if (fine !== undefined && limit !== undefined && fine > limit) {
			this.report(budget, `"fine" is ${fine}, which is above the "limit" of ${limit}.`);
			return usual;
		}
		// A default gives way to the one figure that was written.
		return {
			fine: fine ?? Math.min(usual.fine, limit ?? usual.fine),
			limit: limit ?? Math.max(usual.limit, fine ?? usual.limit),
		};
	}

	private amount(node: JsonNode | undefined): number | undefined {
		if (!node) return undefined;
		if (node.number !== undefined && node.number >= 0 && Number.isFinite(node.number)) return node.number;
		this.report(node, `${quote(node.name)} must be a number, 0 or more.`);
		return undefined;
	}

	private exclude(exclude: JsonNode | undefined): string[] {
		if (!exclude) return [];
		if (exclude.kind !== "array") this.report(exclude, '"exclude" must be a list of globs, such as ["build/**"].');
		return exclude.items().flatMap((glob) => {
			if (glob.string && !glob.string.startsWith("!")) return [glob.string];
			this.report(glob, 'Each item of "exclude" must be a glob, such as "build/**", with no leading "!".');
			return [];
		});
	}

	private oneOf<Choice extends string>(node: JsonNode, choices: readonly Choice[]): Choice | undefined {
		const choice = choices.find((choice) => choice === node.string);
		if (!choice) this.report(node, `${quote(node.name)} must be ${listed(choices.map(quote), "or")}.`);
		return choice;
	}

	private members(node: JsonNode | undefined): JsonNode[] {
		if (node && node.kind !== "object") {
			this.report(node, `${node.parent ? quote(node.name) : "The config"} must be an object.`);
		}
		return node?.members() ?? [];
	}

	private knownMembers(node: JsonNode | undefined, noun: string, names: readonly string[]): JsonNode[] {
		return this.members(node).filter((member) => {
			if (names.includes(member.name)) return true;
			const suggestion = suggesting(nearestName(member.name, names));
			this.report(member, `There is no ${noun} ${quote(member.name)}.${suggestion}`, member.nameSpan);
			return false;
		});
	}
}
