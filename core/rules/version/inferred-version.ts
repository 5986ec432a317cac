import { listed, quote } from "../../base/wording";
import { insertMember } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { setField } from "../fixes";
import type { Rule } from "../rule";

export const inferredVersion: Rule = {
	code: "inferred-version",
	severity: "hint",
	effect: "harmless",
	what: "The header does not name a version, so it is inferred from the content.",
	why: "The JavaScript runtimes load the file all the same, but only the version says which runtime reads it correctly.",
	example: { at: "/skeleton", bad: '{ "spine": "0.0.00" }', good: '{ "spine": "4.2" }' },
	check: {
		setup({ header: { basis, versionNode, formats }, version, json: { root } }, { report }): void {
			if (basis !== "inferred") return;
			const header = root.member("skeleton");
			const found = versionNode
				? `${quote(versionNode.string ?? versionNode.text)} is not a Spine version`
				: "The file names no Spine version";
			const fix = (): Fix | undefined => {
				if (header) return header.kind === "object" ? setField(header, "spine", version, false) : undefined;
				const edit = insertMember(root, "skeleton", `{ "spine": "${version}" }`, 0);
				return root.kind === "object"
					? { title: `Add a header for ${version}`, safe: false, edits: [edit] }
					: undefined;
			};
			report({
				at: versionNode ?? header ?? root,
				message: `${found}; its content fits ${listed(formats, "and")}, so it is checked as ${version}.`,
				fix,
			});
		},
	},
};
