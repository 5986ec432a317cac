import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import type { NameUse } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { attachmentScope } from "../../rig/attachment-scope";
import { allAttachments, attachmentsInSlot, mayHaveEmptyPlaceholders } from "../../rig/attachments";
import type { Declarations } from "../../rig/declarations";
import { linkOf } from "../../rig/links";
import { perSetup } from "../../rig/per-setup";
import type { Attachment, Rig, Skin } from "../../rig/rig";
import { didYouMean } from "../did-you-mean";
import { setField } from "../fixes";
import type { Report, Rule } from "../rule";

export const unknownAttachment: Rule = {
	code: "unknown-attachment",
	severity: "error",
	effect: "breaks",
	what: "An attachment is named by a key that its slot does not have. Timelines and links look in one skin only, never in the default one.",
	why: "A slot that is told to show it draws nothing. For a timeline or a link, the loader throws. In an export with skins, it is only a suspicion when the slot has no attachments at all, since a skin placeholder that was left empty looks like that.",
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
	if (!breaks && mayHaveEmptyPlaceholders(rig, slot)) {
		const message = `${sentence} That is fine for a skin placeholder that the game fills.`;
		return { at: node, message, severity: "suspicion", effect: "misplays", followsOn };
	}
	return { ...didYouMean(node, part, sentence, known), effect: breaks ? "breaks" : "misplays", followsOn };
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
	const followsOn = skin ? !skinIsSound(skin, rig) : !rig.skins.complete;
	const holder = attachmentsInSlot(rig, slot).get(name)?.[0];
	const link = part === "value" ? node.parent : undefined;
	const elsewhere = link && !holder ? meshesByKey(rig.skins).get(name) : undefined;
	const mesh = elsewhere?.find((found) => found.skin === skin) ?? elsewhere?.[0];
	if (link && mesh) return { ...inOtherSlot(rig, link, mesh, slot, skinName), at: node, followsOn };
	const aside = holder ? `, but skin ${quote(holder.skin.name)} has` : "; the loader throws";
	const sentence = `Skin ${quote(skinName)} has no attachment ${quote(name)} in slot ${quote(slot)}${aside}.`;
	return { ...didYouMean(node, part, sentence, known ?? new Set()), followsOn };
}

function inOtherSlot(rig: Rig, link: JsonNode, mesh: Attachment, slot: string, skin: string): Omit<Report, "at"> {
	const found = `Mesh ${quote(mesh.key)} is in slot ${quote(mesh.slot)}`;
	if (!TRAITS.linksAcrossSlots[rig.version]) {
		return { message: `${found}, but a linked mesh's parent must be in the same slot, ${quote(slot)}.` };
	}
	return {
		message: `${found}, not ${quote(slot)}; a link to another slot must name it in "slot".`,
		fix: () => (mesh.skin.name === skin ? setField(link, "slot", mesh.slot, false) : undefined),
	};
}

const meshesByKey = memoised((skins: Declarations<Skin>) =>
	groupBy(allAttachments({ skins }), ({ kind, key }) => (kind === "mesh" ? key : undefined)),
);

/** Under a misspelt slot, an attachment is there but cannot be found. */
const skinIsSound = perSetup(
	(skin: Skin, rig: Rig) => skin.complete && [...skin.attachments.keys()].every((slot) => rig.slots.get(slot)),
);
