import * as v from "valibot";
import { capitalised, quote } from "../base/wording";
import type { RigSymbol } from "../features/symbols/occurrence";
import { CONSTRAINT_KINDS, type SymbolKind } from "../format/types";
import { ATTACHMENT } from "../protocol/intent-fields";
import type { Refusal } from "../protocol/intents";
import type { AttachmentAddress } from "../protocol/subject";
import { attachmentAt, describeAttachment } from "../rig/attachments";
import type { Declared } from "../rig/declarations";
import { type Attachment, type Constraint, declarationsOf, nounOf, type Rig } from "../rig/rig";
import { noSuch, noSuchAttachment } from "./names";

export type Part = Declared | Attachment;

/** A part, as an intent names it. */
export type PartAddress<Kind extends NamedKind = NamedKind> =
	{ readonly kind: Kind; readonly name: string } | ({ readonly kind: "attachment" } & AttachmentAddress);

type NamedKind = Exclude<SymbolKind, "attachment">;

export const NAMED_KINDS = ["bone", "slot", "skin", "animation", "event", ...CONSTRAINT_KINDS] as const;

/** The schema of an attachment, or of a part of one of these kinds. */
export function partOf<Kind extends NamedKind>(kinds: readonly Kind[]): v.GenericSchema<PartAddress<Kind>> {
	return v.variant("kind", [
		v.object({ kind: v.picklist(kinds), name: v.string() }),
		v.object({ kind: v.literal("attachment"), ...ATTACHMENT.entries }),
	]) as v.GenericSchema<PartAddress<Kind>>;
}

export function findPart(rig: Rig, part: PartAddress): Part | Refusal {
	if (part.kind === "attachment") return attachmentAt(rig, part) ?? noSuchAttachment(part);
	const declarations = declarationsOf(rig, part.kind);
	if (declarations.all.filter(({ name }) => name === part.name).length > 1) {
		return { refusal: `More than one ${nounOf(part.kind)} is named ${quote(part.name)}. Rename one first.` };
	}
	return declarations.get(part.name) ?? noSuch(rig, part.kind, part.name);
}

/** For messages: `bone "arm"`, `mesh "cape"`. */
export function describePart(part: Part, kind: SymbolKind): string {
	return "key" in part ? describeAttachment(part) : `${nounOf(kind)} ${quote(part.name)}`;
}

/** A sentence for messages. `predicate` follows the constraint's name, and ends it. */
export function sentenceOn(constraint: Constraint, predicate: string): string {
	return `${capitalised(describePart(constraint, constraint.kind))} ${predicate}.`;
}

export function symbolOf(part: PartAddress): RigSymbol {
	return part.kind === "attachment" ? { kind: part.kind, name: part.key, slot: part.slot } : part;
}
