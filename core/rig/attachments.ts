import { groupBy } from "../base/group-by";
import { memoised, memoisedByName } from "../base/memoised";
import { quote } from "../base/wording";
import { ATTACHMENT } from "../format/table/attachments";
import type { AttachmentAddress } from "../protocol/subject";
import type { Declarations } from "./declarations";
import type { Attachment, Rig, Skin } from "./rig";

export const DEFAULT_SKIN = "default";

/** It is looked up in that skin only, never in the default one. */
export function attachmentAt(rig: Rig, { skin, slot, key }: AttachmentAddress): Attachment | undefined {
	return rig.skins.get(skin)?.attachments.get(slot)?.get(key);
}

export function addressOf({ skin, slot, key }: Attachment): AttachmentAddress {
	return { skin: skin.name, slot, key };
}

export function allAttachments({ skins }: Pick<Rig, "skins">): Attachment[] {
	// A wardrobe has tens of thousands, on which `flatMap` takes many times as long.
	const all: Attachment[] = [];
	for (const { attachmentList } of skins.all) for (const attachment of attachmentList) all.push(attachment);
	return all;
}

/** Those of every skin. */
export const clipsIn = memoised((skins: Declarations<Skin>) => allAttachments({ skins }).filter(isClip));

const isClip = ({ kind }: Attachment): boolean => kind === "clipping";

/** What all the skins together put in a slot, by key. */
export function attachmentsInSlot(rig: Rig, slot: string): ReadonlyMap<string, readonly Attachment[]> {
	return byKeyInSlot(rig.skins, slot);
}

/**
 * Whether the names that a slot shows may be skin placeholders that no skin fills. Those come from the editor, which writes
 * a hash, and need a skin. Beside an attachment of another name, one cannot be told from a typo.
 */
export function mayHaveEmptyPlaceholders(rig: Rig, slot: string): boolean {
	const hash = rig.json.root.member("skeleton")?.member("hash")?.string;
	return Boolean(hash) && attachmentsInSlot(rig, slot).size === 0 && rig.skins.all.some(isNamedSkin);
}

export function isNamedSkin({ name }: Skin): boolean {
	return name !== DEFAULT_SKIN;
}

/** For messages: `mesh "cape"`. */
export function describeAttachment({ kind, key }: Attachment): string {
	return `${ATTACHMENT.variants.get(kind ?? "")?.noun ?? "attachment"} ${quote(key)}`;
}

export function hasImage({ kind }: Attachment): boolean {
	return kind === "region" || kind === "mesh" || kind === "linkedmesh";
}

const slotOf = ({ slot }: Attachment): string => slot;
const keyOf = ({ key }: Attachment): string => key;

const bySlot = memoised((skins: Declarations<Skin>) => groupBy(allAttachments({ skins }), slotOf));
/** Most slots of a wardrobe are never asked for by key. */
const byKeyInSlot = memoisedByName((skins: Declarations<Skin>, slot) => groupBy(bySlot(skins).get(slot) ?? [], keyOf));
