import { quote, withArticle } from "../../base/wording";
import { insertMember } from "../../json/edits";
import type { Refusal } from "../../protocol/intents";
import type { Span, TextEdit } from "../../protocol/problem";
import { attachmentsInSlot, DEFAULT_SKIN } from "../../rig/attachments";
import { imageOf } from "../../rig/regions";
import { type Attachment, nounOf, type Rig } from "../../rig/rig";
import { nameSpanOf, type Occurrence, occurrenceAt, quotedSpanOf, type RigSymbol } from "./occurrence";
import { occurrencesOf } from "./symbol-index";

/** The name at `position`, if it can be renamed. */
export function prepareRename(
	rig: Rig,
	position: number,
): { readonly span: Span; readonly symbol: RigSymbol } | Refusal {
	const symbol = occurrenceAt(rig, position);
	if (!symbol) {
		return { refusal: "Only a bone, slot, skin, attachment, constraint, event or animation can be renamed." };
	}
	return whyNotRenamed(symbol, occurrencesOf(rig, symbol)) ?? { span: nameSpanOf(symbol), symbol };
}

/** The edits that give a symbol a new name everywhere, and leave every pose and every image as it was. */
export function renameSymbol(rig: Rig, symbol: RigSymbol, name: string): { readonly edits: TextEdit[] } | Refusal {
	const occurrences = occurrencesOf(rig, symbol);
	if (name === symbol.name) return { edits: [] };
	if (!rig.json.bracketsMatch)
		return { refusal: "A bracket is missing or spare, so a use of the name could be missed." };
	const refusal = whyNotRenamed(symbol, occurrences) ?? whyNotTaken(rig, { ...symbol, name }, occurrences);
	if (refusal) return refusal;
	const renames = occurrences.map((occurrence) => ({ ...quotedSpanOf(occurrence), text: JSON.stringify(name) }));
	return { edits: [...renames, ...keepImages(rig, symbol)] };
}

function whyNotRenamed({ kind, name }: RigSymbol, occurrences: readonly Occurrence[]): Refusal | undefined {
	if (kind === "skin" && name === DEFAULT_SKIN) {
		return { refusal: 'The "default" skin cannot be renamed: the runtimes know it by that name.' };
	}
	const [declaration, ...others] = occurrences.filter(({ declares }) => declares);
	if (!declaration) return { refusal: `There is no ${nounOf(kind)} ${quote(name)} to rename.` };
	if (kind === "attachment" || (others.length === 0 && !hidesNamesake(declaration))) return undefined;
	return { refusal: `More than one ${nounOf(kind)} is named ${quote(name)}, so it is not clear which each use means.` };
}

/** The rig does not list an animation that a later one of the same name hides. */
function hidesNamesake({ node, part, name }: Occurrence): boolean {
	const siblings = part === "name" ? (node.parent?.children(true) ?? []) : [];
	return siblings.some((sibling) => sibling.name === name && !sibling.is(node));
}

/** Why the symbol that is written at `moving` cannot have this name. */
export function whyNotTaken(rig: Rig, wanted: RigSymbol, moving: readonly Occurrence[]): Refusal | undefined {
	const { kind, name, slot } = wanted;
	if (name === "") return { refusal: "A name cannot be empty." };
	if (kind === "skin" && name === DEFAULT_SKIN) {
		return { refusal: 'A skin named "default" is always on, so that name would change what the rig shows.' };
	}
	if (occurrencesOf(rig, wanted).some(({ declares }) => declares)) {
		const where = slot === undefined ? "" : ` in slot ${quote(slot)}`;
		return { refusal: `There is already ${withArticle(nounOf(kind))} named ${quote(name)}${where}.` };
	}
	const crowded = moving.find(({ node, part }) => part === "name" && node.parent?.member(name))?.node.parent;
	return crowded && { refusal: `${quote(crowded.pointer)} already has a member ${quote(name)}; one would be lost.` };
}

function keepImages(rig: Rig, { kind, name, slot }: RigSymbol): TextEdit[] {
	return kind === "attachment" ? (attachmentsInSlot(rig, slot ?? "").get(name) ?? []).flatMap(keepImage) : [];
}

/** An attachment with no `path` and no `name` finds its image by its key, so it needs a path once that changes. */
export function keepImage(attachment: Attachment): TextEdit[] {
	const { node, key } = attachment;
	if (!imageOf(attachment)?.node.is(node)) return [];
	const afterType = node.children(true).findIndex((member) => member.name === "type") + 1;
	return [insertMember(node, "path", JSON.stringify(key), afterType)];
}
