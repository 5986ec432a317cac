import { listed, quote } from "../base/wording";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { type Budget, type Budgets, DEFAULT_BUDGETS } from "../protocol/budgets";
import { type Ignore, REQUIRED_KINDS } from "../protocol/config";
import { ENGINES, type Engine } from "../protocol/engine";
import type { Problem, Severity, Span } from "../protocol/problem";
import { FORMAT_VERSIONS } from "../protocol/version";
import { fileEncoding } from "../rules/art/file-encoding";
import { suggesting } from "../rules/did-you-mean";
import { RULES } from "../rules/registry";
import { garbledAt, type TextEncoding } from "../sniff/text-encoding";
import { nearestName } from "../text/nearest-name";
import { type Config, DEFAULT_CONFIG } from "./config";

/** Reads a config file. Whatever is wrong in it gives a problem, and stays as it is in `base`. */
export function parseConfig(
	text: string,
	encoding: TextEncoding = "utf-8",
	base: Config = DEFAULT_CONFIG,
): { config: Config; problems: Problem[] } {
	const start = garbledAt(text, encoding);
	if (start !== undefined) {
		const message = "The config is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.";
		const problem = { code: fileEncoding.code, message, pointer: "", start, end: start + 1, fixes: [] };
		return { config: DEFAULT_CONFIG, problems: [{ ...problem, severity: "error" }] };
	}
	const { root, errors } = new JsonDocument(text);
	const reader = new ConfigReader();
	for (const error of errors) reader.report(root, error.message, error);
	const config = errors.length > 0 && root.kind !== "object" ? DEFAULT_CONFIG : reader.read(root, base);
	return { config, problems: reader.problems.sort((a, b) => a.start - b.start) };
}

export const RULE_SETTINGS = ["off", "hint", "warning", "error"] as const;

const SETTINGS = [
	"$schema",
	"extends",
	"runtime",
	"engines",
	"rules",
	"atlases",
	"budgets",
	"binaries",
	"exclude",
	"ignore",
	"require",
];
const CODES = RULES.map(({ code }) => code);
const AN_IGNORE = '{ "rule": "unknown-field" }';

class ConfigReader {
	readonly problems: Problem[] = [];

	read(root: JsonNode, base: Config): Config {
		this.knownMembers(root, "setting", SETTINGS);
		const runtime = root.member("runtime");
		const engines = root.member("engines");
		return {
			extends: this.extends(root.member("extends")),
			runtime: (runtime && this.oneOf(runtime, FORMAT_VERSIONS)) ?? base.runtime,
			engines: engines ? this.engines(engines) : base.engines,
			severities: new Map([...base.severities, ...this.severities(root.member("rules"))]),
			atlases: this.atlases(root.member("atlases")),
			budgets: this.budgets(root.member("budgets"), base.budgets),
			binaries: this.flag(root.member("binaries")) ?? base.binaries,
			exclude: this.exclude(root.member("exclude")),
			ignore: this.ignore(root.member("ignore")),
			require: this.require(root.member("require")),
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

	private extends(link: JsonNode | undefined): Config["extends"] {
		if (link?.string) return { path: link.string, start: link.start, end: link.end };
		if (link) this.report(link, '"extends" must be the path of one config, such as "../rigscope.config.json".');
		return undefined;
	}

	private engines(engines: JsonNode): Engine[] {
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
		for (const rule of this.knownMembers(rules, "rule", CODES)) {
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

	private budgets(budgets: JsonNode | undefined, base: Budgets): Budgets {
		const given = new Map(
			this.knownMembers(budgets, "budget", Object.keys(DEFAULT_BUDGETS)).map((budget) => [budget.name, budget]),
		);
		const entries = Object.entries(base).map(([name, usual]) => [name, this.budget(given.get(name), usual)]);
		return { ...base, ...Object.fromEntries(entries) };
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

	private flag(node: JsonNode | undefined): boolean | undefined {
		if (node && node.boolean === undefined) this.report(node, `${quote(node.name)} must be true or false.`);
		return node?.boolean;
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

	private ignore(ignore: JsonNode | undefined): Ignore[] {
		if (ignore && ignore.kind !== "array") this.report(ignore, `"ignore" must be a list, such as [${AN_IGNORE}].`);
		return (ignore?.items() ?? []).flatMap((item) => {
			const reported = this.problems.length;
			if (item.kind === "object") this.knownMembers(item, '"ignore" field', ["rule", "files", "pointer"]);
			const [rule, files, pointer] = ["rule", "files", "pointer"].map((name) => item.member(name));
			if (rule?.string === undefined)
				this.report(rule ?? item, `Each item of "ignore" names a rule, as in ${AN_IGNORE}.`);
			else if (!CODES.includes(rule.string)) {
				this.report(rule, `There is no rule ${quote(rule.string)}.${suggesting(nearestName(rule.string, CODES))}`);
			}
			if (files && !/^[^!]/.test(files.string ?? ""))
				this.report(files, '"files" must be one glob, with no leading "!".');
			if (pointer && !/^(\/|$)/.test(pointer.string ?? "none")) {
				this.report(pointer, '"pointer" must start with a slash, as "/animations/walk" does.');
			}
			// Without its faulty field, an item would hide more than was meant.
			if (!rule?.string || this.problems.length > reported) return [];
			return [{ rule: rule.string, files: files?.string, pointer: pointer?.string }];
		});
	}

	private require(require: JsonNode | undefined): Config["require"] {
		return this.members(require).flatMap((entry) => {
			const lists = this.knownMembers(entry, '"require" list', REQUIRED_KINDS).map((list) => {
				const wrong = list.kind === "array" ? list.items().find((item) => item.string === undefined) : list;
				if (wrong) this.report(wrong, `${quote(list.name)} must be a list of names in quotes.`);
				return [list.name, list.items().flatMap((item) => item.string ?? [])];
			});
			if (!entry.name) this.report(entry, 'Each name in "require" is a glob, such as "hero.json".', entry.nameSpan);
			return entry.name && lists.length > 0 ? [{ glob: entry.name, names: Object.fromEntries(lists) }] : [];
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
