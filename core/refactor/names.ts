import { listed, quote, withArticle } from "../base/wording";
import type { SymbolKind } from "../format/types";
import type { Refusal } from "../protocol/intents";
import type { AttachmentAddress } from "../protocol/subject";
import { declarationsOf, nounOf, type Rig } from "../rig/rig";
import { nearestName } from "../text/nearest-name";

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

/** `"a", "b" and 12 more`. */
export function someNames(names: Iterable<string>): string {
	const all = [...new Set(names)];
	const shown = all.slice(0, all.length > MOST_NAMED ? MOST_NAMED - 1 : MOST_NAMED).map(quote);
	return listed(all.length > shown.length ? [...shown, `${all.length - shown.length} more`] : shown, "and");
}

const MOST_NAMED = 8;
