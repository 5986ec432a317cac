import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import type { NameUse } from "../../format/walk-format";
import { TRAITS } from "../../protocol/version";
import { attachmentScope } from "../../rig/attachment-scope";
import { allAttachments, attachmentsInSlot } from "../../rig/attachments";
import type { Declarations } from "../../rig/declarations";
import { linkOf } from "../../rig/links";
import type { Attachment, Rig, Skin } from "../../rig/rig";
import { didYouMean } from "../did-you-mean";
import type { Report, Rule } from "../rule";

export const unknownAttachment: Rule = {
	code: "unknown-attachment",
	severity: "error",
	effect: "breaks",
	what: "An attachment is named by a key that its slot does not have. Timelines and links look in one skin only, never in the default one.",
	why: "A slot that is told to show it draws nothing. For a timeline or a link, the loader throws.",
	example: { at: "/slots/0/attachment", bad: '"flags"', good: '"flag"' },
	check: {
		attachmentKey(use, { rig, report }): void {
			const scope = attachmentScope(rig, use.node, use.part);
			// An unknown skin or slot has its own problem.
			if (!scope || !rig.slots.get(scope.slot)) return;
			const fault =
				scope.skin === undefined ? inNoSkin(rig, scope.slot, use) : notInSkin(rig, scope.skin, scope.slot, use);
			if (fault) report(fault);
		},
	},
};

function inNoSkin(rig: Rig, slot: string, { node, name, part }: NameUse): Report | undefined {
	const known = attachmentsInSlot(rig, slot);
	if (known.has(name)) return undefined;
	const sentence = `No skin has an attachment ${quote(name)} in slot ${quote(slot)}, so the slot draws nothing.`;
	const followsOn = !rig.skins.all.every((skin) => skinIsSound(skin, rig)) || !rig.skins.complete;
	// The timelines of a link across slots throw when either slot shows an unknown one.
	const breaks =
		(name === "" && TRAITS.throwsOnEmptyAttachmentName[rig.version]) ||
		(TRAITS.linksAcrossSlots[rig.version] && slotsLinkedAcross(rig.skins, rig).has(slot));
	return { ...didYouMean(node, part, sentence, () => known.keys()), effect: breaks ? "breaks" : "misplays", followsOn };
}

const slotsLinkedAcross = memoised((skins: Declarations<Skin>, rig: Rig) => {
	const across = (link: Attachment): string[] => {
		const slot = linkOf(rig, link)?.address.slot;
		return slot === undefined || slot === link.slot ? [] : [slot, link.slot];
	};
	return new Set(allAttachments({ skins }).flatMap(across));
});

function notInSkin(rig: Rig, skinName: string, slot: string, { node, name, part }: NameUse): Report | undefined {
	const skin = rig.skins.get(skinName);
	const known = skin?.attachments.get(slot);
	const isImplied = part === "value" && !node.parent?.member("skin")?.string;
	if (known?.has(name) || (!skin && !isImplied)) return undefined;
	const holder = attachmentsInSlot(rig, slot).get(name)?.[0];
	const aside = holder ? ` (skin ${quote(holder.skin.name)} has)` : "";
	const sentence = `Skin ${quote(skinName)} has no attachment ${quote(name)} in slot ${quote(slot)}${aside}; the loader throws.`;
	const followsOn = skin ? !skinIsSound(skin, rig) : !rig.skins.complete;
	return { ...didYouMean(node, part, sentence, () => known?.keys() ?? []), followsOn };
}

/** Under a misspelt slot, an attachment is there but cannot be found. */
const skinIsSound = memoised(
	(skin: Skin, rig: Rig) => skin.complete && [...skin.attachments.keys()].every((slot) => rig.slots.get(slot)),
);
