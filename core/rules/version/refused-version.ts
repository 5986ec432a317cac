import type { Rule } from "../rule";

export const refusedVersion: Rule = {
	code: "refused-version",
	severity: "error",
	effect: "harmless",
	what: "The file was exported by editor 3.8.75.",
	why: "The 3.8 runtime refuses that one version by name.",
	example: { version: "3.8", at: "/skeleton/spine", bad: '"3.8.75"', good: '"3.8.99"' },
	check: {
		setup({ header: { versionNode } }, { report }): void {
			if (versionNode?.string !== "3.8.75") return;
			report({
				at: versionNode,
				message: "The 3.8 runtime throws on data from editor 3.8.75; export it again from a later 3.8.",
			});
		},
	},
};
