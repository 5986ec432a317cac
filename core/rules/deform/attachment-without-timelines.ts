import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { removeMember } from "../fixes";
import type { Rule } from "../rule";

export const attachmentWithoutTimelines: Rule = {
	code: "attachment-without-timelines",
	severity: "hint",
	effect: "harmless",
	what: "An animation lists an attachment with neither deform nor sequence keys.",
	why: "The entry does nothing.",
	example: { at: "/animations/wave/attachments/default/cloth/flag", bad: "{}", good: '{ "deform": [ {} ] }' },
	check: {
		attachmentKey({ node, part }, { rig: { version }, report }): void {
			if (part !== "name" || !TRAITS.deformUnderAttachments[version]) return;
			if (node.kind !== "object" || node.length > 0) return;
			report({
				at: node,
				part,
				message: `${quote(node.name)} has neither "deform" nor "sequence" keys here, so this does nothing.`,
				fix: () => removeMember(node, false),
			});
		},
	},
};
