import { listed, quote, withArticle } from "../base/wording";
import type { SymbolKind } from "../format/types";
import type { Refusal } from "../protocol/intents";
import type { AttachmentAddress } from "../protocol/subject";
import { addressOf } from "../rig/attachments";
import type { Declared } from "../rig/declarations";
import { type Attachment, declarationsOf, nounOf, type Rig } from "../rig/rig";
import { nearestName } from "../text/nearest-name";
import type { Option } from "./refactoring";

type Kind = Exclude<SymbolKind, "attachment">;

export function noSuch(rig: Rig, kind: Kind, name: string): Refusal {
	const nearest = nearestName(name, [...declarationsOf(rig, kind).names()]);
	return { refusal: `There is no ${nounOf(kind)} ${quote(name)}.${nearest ? ` Did you mean ${quote(nearest)}?` : ""}` };
}

export function noSuchAttachment({ skin, slot, key }: AttachmentAddress): Refusal {
	return { refusal: `Skin ${quote(skin)} has no attachment ${quote(key)} in slot ${quote(slot)}.` };
}

export function refuseNewName(rig: Rig, kind: Kind, name: string): Refusal | undefined {
	if (name === "") return { refusal: `The ${nounOf(kind)} needs a name.` };
	if (!declarationsOf(rig, kind).get(name)) return undefined;
	return { refusal: `There is ${withArticle(nounOf(kind))} ${quote(name)} already.` };
}

export function nameOptions(parts: readonly Declared[]): Option<string>[] {
	return parts.map(({ name }) => ({ label: name, value: name }));
}

export function attachmentOption(attachment: Attachment): Option<AttachmentAddress> {
	const { key, slot, skin } = attachment;
	return { label: key, description: `in slot ${slot}, skin ${skin.name}`, value: addressOf(attachment) };
}

/** The places in a list that a part can go before. Before itself or before the next is where it is already. */
export function placeOptions(list: readonly Declared[], end: string, moving?: string): Option<string | null>[] {
	const places = [...nameOptions(list), { label: end, value: null }];
	const own = list.findIndex(({ name }) => name === moving);
	return own < 0 ? places : places.toSpliced(own, 2);
}

/** `"a", "b" and 12 more`. */
export function someNames(names: Iterable<string>): string {
	const all = [...new Set(names)];
	const shown = all.slice(0, all.length > MOST_NAMED ? MOST_NAMED - 1 : MOST_NAMED).map(quote);
	return listed(all.length > shown.length ? [...shown, `${all.length - shown.length} more`] : shown, "and");
}

const MOST_NAMED = 8;
