import { quote } from "../../base/wording";
import type { Outcomes } from "../../format/engine-needs";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { removeMember } from "../fixes";
import type { Report, Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineRejectsEmpty: Rule = {
	code: "engine-rejects-empty",
	severity: "warning",
	effect: "harmless",
	what: "A bone's or a mesh's `parent`, or a linked mesh's `skin`, is an empty name.",
	why: "The JavaScript runtimes take an empty name for none. The C# and C++ loaders look it up.",
	example: { at: "/bones/0", bad: '{ "name": "root", "parent": "" }', good: '{ "name": "root" }' },
	check: {
		emptyForEngine({ node, outcomes }, { report }): void {
			report(leaveOut(node, outcomes));
		},
		mesh({ node }, { rig: { version }, report }): void {
			const source = node.member(TRAITS.linksAcrossSlots[version] ? "source" : "parent");
			// The loaders take a mesh that has this member for a link. Only spine-csharp passes over a null.
			if (source?.kind === "null" && TRAITS.cppTrustsAttachments[version])
				report({ ...leaveOut(source, { cpp: "crashes" }), part: "name" });
			else if (source?.string === "")
				report({ ...leaveOut(source, { csharp: "throws", cpp: "throws" }), part: "name" });
		},
	},
};

function leaveOut(member: JsonNode, outcomes: Outcomes): Report {
	return {
		at: member,
		...onlyIn(outcomes),
		message: `${quote(member.name)} names nothing; leave it out.`,
		fix: () => removeMember(member, true),
	};
}
