import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const unsupportedVersion: Rule = {
	code: "unsupported-version",
	severity: "warning",
	effect: "harmless",
	what: "The file is older than 3.8 or newer than 4.3. Only its syntax is checked.",
	why: "Held against another version's format, nearly every line would be reported.",
	example: { at: "/skeleton/spine", bad: '"3.6.53"', good: '"4.2.43"' },
	check: {
		setup({ header: { basis, versionNode } }, { report }): void {
			if (!versionNode || (basis !== "too-old" && basis !== "too-new")) return;
			const why =
				basis === "too-old"
					? "older than 3.8: later runtimes read it wrongly, so export it again from a newer editor"
					: "newer than 4.3, the last format that Rigscope knows";
			report({
				at: versionNode,
				message: `Version ${quote(versionNode.string ?? versionNode.text)} is ${why}. Only the syntax is checked.`,
			});
		},
	},
};
