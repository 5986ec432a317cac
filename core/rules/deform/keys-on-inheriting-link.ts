import { capitalised, quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { describeAttachment } from "../../rig/attachments";
import { linkOf } from "../../rig/links";
import type { Attachment } from "../../rig/rig";
import type { Timeline } from "../../rig/timelines";
import { setField } from "../fixes";
import type { Rule, RuleContext } from "../rule";

export const keysOnInheritingLink: Rule = {
	code: "keys-on-inheriting-link",
	severity: "warning",
	effect: "misplays",
	what: "A linked mesh that inherits its source's timelines has deform keys of its own, or in 4.3 sequence keys.",
	why: "Only the source's timelines play on it, so these keys are ignored.",
	example: {
		at: "/animations/wave/attachments/default/cloth",
		bad: '{ "torn": { "deform": [ {} ] } }',
		good: '{ "flag": { "deform": [ {} ] } }',
	},
	check: {
		deform: ({ timeline, attachment }, context) => reportIfInheriting(timeline, attachment, context),
		sequence({ timeline, attachment, sequence }, context): void {
			if (sequence && TRAITS.linksIgnoreOwnSequenceKeys[context.rig.version])
				reportIfInheriting(timeline, attachment, context);
		},
	},
};

function reportIfInheriting(
	{ node, kind, keys }: Timeline,
	attachment: Attachment | undefined,
	{ rig, report }: RuleContext,
): void {
	const link = attachment && linkOf(rig, attachment);
	if (!attachment || !link?.inherits || keys.length === 0) return;
	const flag = TRAITS.deformUnderAttachments[rig.version] ? "timelines" : "deform";
	report({
		at: node,
		part: "name",
		message: `${capitalised(describeAttachment(attachment))} follows ${quote(link.address.key)}, and ignores its own ${kind.name} keys without "${flag}": false.`,
		related: { at: attachment.node, message: "The linked mesh." },
		fix: () => ({ ...setField(attachment.node, flag, false, false), title: "Stop the link from inheriting" }),
	});
}
