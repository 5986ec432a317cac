import { listed, quote } from "../../base/wording";
import { insertMember } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { outcomesOfVersion } from "../engines/engine-rejects-version";
import { setField } from "../fixes";
import type { Rule } from "../rule";

export const inferredVersion: Rule = {
	code: "inferred-version",
	severity: "hint",
	effect: "harmless",
	what: "The header does not name a version, so it is inferred from the content.",
	why: "The JavaScript runtimes load the file all the same, but only the version says which runtime reads it correctly.",
	example: { at: "/skeleton", bad: '{ "hash": "", "spine": "0.0.00" }', good: '{ "hash": "", "spine": "4.2" }' },
	check: {
		setup(rig, { report }): void {
			const {
				header: { basis, versionNode, formats },
				version,
				json: { root },
			} = rig;
			if (basis !== "inferred") return;
			const header = root.member("skeleton");
			const found = versionNode
				? `${quote(versionNode.string ?? versionNode.text)} is not a Spine version`
				: `The ${header ? "header names no" : "file names no Spine"} version`;
			const fix = (): Fix | undefined => {
				if (header) return header.kind === "object" ? setField(header, "spine", version, false) : undefined;
				const edit = insertMember(root, "skeleton", `{ "hash": "", "spine": "${version}" }`, 0);
				return root.kind === "object"
					? { title: `Add a header for ${version}`, safe: false, edits: [edit] }
					: undefined;
			};
			const outcomes = outcomesOfVersion(rig);
			// The engines' sentence needs the room.
			const reason = outcomes.csharp || outcomes.cpp ? "" : `its content fits ${listed(formats, "and")}, so `;
			report({
				at: versionNode ?? header ?? root,
				message: `${found}; ${reason}it is checked as ${version}.`,
				engines: { outcomes, on: "that" },
				fix,
			});
		},
	},
};
