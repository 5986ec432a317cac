import { quote } from "../../base/wording";
import type { Outcomes } from "../../format/engine-needs";
import { TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineRejectsVersion: Rule = {
	code: "engine-rejects-version",
	severity: "hint",
	effect: "harmless",
	what: 'The header\'s `spine` has something before its number, as in "v4.2".',
	why: "From 4.1 the C++ loader refuses a file whose version does not start with its own.",
	example: { at: "/skeleton/spine", bad: '"v4.2.43"', good: '"4.2.43"' },
	check: {
		setup(rig, { report }): void {
			const { basis, versionNode } = rig.header;
			const written = versionNode?.string;
			const outcomes = outcomesOfVersion(rig);
			if (basis !== "stated" || !versionNode || written === undefined || !outcomes.cpp) return;
			const bare = written.replace(/^\D+/, "");
			report({
				at: versionNode,
				...onlyIn(outcomes),
				message: `The version does not start with ${quote(rig.version)}.`,
				fix: () =>
					changeTo(versionNode, bare.startsWith(rig.version) ? bare : rig.version, bare.startsWith(rig.version)),
			});
		},
	},
};

/** What the engines make of the header's `spine`. Both take a file that has no header at all. */
export function outcomesOfVersion({ json, header: { versionNode }, version }: Rig): Outcomes {
	if (json.root.member("skeleton")?.kind !== "object") return {};
	const isRefused = TRAITS.cppChecksVersion[version] && !versionNode?.string?.startsWith(version);
	const isText = versionNode?.kind === "string" || versionNode?.kind === "null";
	return { ...(!isText && { csharp: "throws" }), ...(isRefused && { cpp: "throws" }) };
}
