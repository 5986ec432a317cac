import { quote } from "../../base/wording";
import { NEWEST_VERSION, OLD_VERSIONS, OLDEST_VERSION } from "../../protocol/version";
import { isUnsupported } from "../../rig/header";
import type { Rule } from "../rule";

export const unsupportedVersion: Rule = {
	code: "unsupported-version",
	severity: "warning",
	effect: "harmless",
	what: `The file is older than ${OLDEST_VERSION} or newer than ${NEWEST_VERSION}. Only its syntax is checked. One from ${OLD_VERSIONS[0]} on can be previewed, posed and upgraded.`,
	why: "Held against another version's format, nearly every line would be reported.",
	example: { at: "/skeleton/spine", bad: '"3.6.53"', good: '"4.2.43"' },
	check: {
		setup({ header }, { report }): void {
			const { basis, old, versionNode } = header;
			if (!versionNode || !isUnsupported(header)) return;
			// A baseline knows a problem by the numbers and quoted words in its message, so the remedy has none.
			const remedy = old ? "upgrade it with rigscope convert" : "export it again from a newer editor";
			const why =
				basis === "too-old"
					? `older than ${OLDEST_VERSION}: later runtimes read it wrongly, so ${remedy}`
					: `newer than ${NEWEST_VERSION}, the last format that Rigscope knows`;
			report({
				at: versionNode,
				message: `Version ${quote(versionNode.string ?? versionNode.text)} is ${why}. Only the syntax is checked.`,
			});
		},
	},
};
