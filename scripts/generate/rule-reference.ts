import { capitalised } from "../../core/base/wording";
import { RULE_GROUPS } from "../../core/rules/registry";
import type { RuleInfo } from "../../core/rules/rule";

/** The page that each diagnostic links to, at the heading of its code. */
export function ruleReference(): string {
	const index = [...RULE_GROUPS].map(
		([group, rules]) => `| ${group} | ${rules.map(({ code }) => `[${code}](#${code})`).join(", ")} |`,
	);
	const groups = [...RULE_GROUPS].map(([group, rules]) => [`## ${group}`, ...rules.map(entryOf)].join("\n\n"));
	return `${[INTRODUCTION, ["| subject | rules |", "| --- | --- |", ...index].join("\n"), ...groups].join("\n\n")}\n`;
}

const INTRODUCTION = `<!-- Written by \`npm run generate\` from core/rules. Edit those, not this. -->

# Rules

| severity | meaning |
| --- | --- |
| error | An official runtime of that version throws, hangs or gives NaN, or drops what the author clearly meant |
| warning | It loads and plays, but almost surely not as meant |
| suspicion | It loads, but is probably a slip. Editors show it as Information. Reports call it a hint, and it never changes an exit code |
| hint | Harmless. Editors mark it faintly |

\`rules\` in \`rigscope.config.json\` changes a rule's severity or turns it off. Whatever it says, the preview leaves out
the parts that would break a runtime. What is said of the Java, C# and C++ runtimes was read in their source, not run.`;

function entryOf({ code, severity, what, why, example }: RuleInfo): string {
	const place = example.at ? ` at \`${example.at}\`` : "";
	const version = example.version ? `, in ${example.version}` : "";
	const block = (text: string): string => `\`\`\`${example.language ?? "json"}\n${text.trimEnd()}\n\`\`\``;
	return [
		`### ${code}`,
		`**${capitalised(severity)}.** ${what}`,
		why,
		`Bad${place}${version}:`,
		block(example.bad),
		"Good:",
		block(example.good),
	].join("\n\n");
}
