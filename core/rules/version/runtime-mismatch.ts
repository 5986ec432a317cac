import type { Rule } from "../rule";

export const runtimeMismatch: Rule = {
	code: "runtime-mismatch",
	severity: "error",
	effect: "harmless",
	what: "The file's format is not that of the project's runtime. It is a hint when only a package.json names the runtime.",
	why: "No runtime compares versions. It reads the file as its own, and is often wrong without an error.",
	example: {
		bad: 'rigscope check --runtime 4.1   # with "spine": "4.2.43"',
		good: "rigscope check --runtime 4.2",
		language: "sh",
	},
	check: {
		file({ runtime }, { rig: { header, version, json }, report }): void {
			const versions: readonly string[] = header.stated === undefined ? header.formats : [header.stated];
			if (!runtime || versions.includes(runtime.version)) return;
			report({
				at: header.versionNode ?? json.root,
				severity: runtime.source === "package" ? "hint" : "error",
				message: `This is ${header.stated ?? version} data, but ${NAMED_BY[runtime.source]} names runtime ${runtime.version}, which reads it wrongly or throws.`,
			});
		},
	},
};

const NAMED_BY = { option: "--runtime", config: "rigscope.config.json", package: "package.json" } as const;
