import { quote } from "../../base/wording";
import { NEWEST_VERSION, OLDEST_VERSION } from "../../protocol/version";
import type { Rule } from "../rule";

export const unsupportedVersion: Rule = {
	code: "unsupported-version",
	severity: "warning",
	effect: "harmless",
	what: `The file is older than ${OLDEST_VERSION} or newer than ${NEWEST_VERSION}. Only its syntax is checked.`,
	why: "Held against another version's format, nearly every line would be reported.",
	example: { at: "/skeleton/spine", bad: '"3.6.53"', good: '"4.2.43"' },
	check: {
		setup({ header: { basis, versionNode } }, { report }): void {
			if (!versionNode || (basis !== "too-old" && basis !== "too-new")) return;
			const why =
				basis === "too-old"
					? `older than ${OLDEST_VERSION}: later runtimes read it wrongly, so export it again from a newer editor`
					: `newer than ${NEWEST_VERSION}, the last format that Rigscope knows`;
			report({
				at: versionNode,
				message: `Version ${quote(versionNode.string ?? versionNode.text)} is ${why}. Only the syntax is checked.`,
			});
		},
	},
};
