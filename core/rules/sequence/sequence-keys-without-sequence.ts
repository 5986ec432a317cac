import { capitalised } from "../../base/wording";
import { describeAttachment, hasImage } from "../../rig/attachments";
import type { Rule } from "../rule";

export const sequenceKeysWithoutSequence: Rule = {
	code: "sequence-keys-without-sequence",
	severity: "error",
	effect: "breaks",
	what: "An attachment has sequence keys, but no `sequence` in its skin.",
	why: "The loader throws with no location, or in 4.3 ignores the keys.",
	example: {
		at: "/animations/wave/attachments/default",
		bad: '{ "cloth": { "flag": { "sequence": [ {} ] } } }',
		good: '{ "fx": { "spark": { "sequence": [ {} ] } } }',
	},
	check: {
		sequence({ timeline, attachment, keys }, { report }): void {
			if (attachment?.kind === undefined || keys.length === 0) return;
			if (hasImage(attachment) && (attachment.node.member("sequence")?.kind ?? "null") !== "null") return;
			const lack = hasImage(attachment) ? 'has no "sequence"' : "cannot have a sequence";
			report({
				at: timeline.node,
				part: "name",
				message: `${capitalised(describeAttachment(attachment))} ${lack}; the runtime throws or ignores these keys.`,
				related: { at: attachment.node, message: "The attachment." },
			});
		},
	},
};
