import { quote, withArticle } from "../../base/wording";
import { CONSTRAINT } from "../../format/table/constraints";
import { CONSTRAINT_KINDS, type SymbolKind } from "../../format/types";
import type { NameUse } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import { attachmentAt, attachmentsInSlot } from "../../rig/attachments";
import { declarationsOf, nounOf, type Rig } from "../../rig/rig";
import { didYouMean } from "../did-you-mean";
import type { Report, Rule } from "../rule";

/** The check of a rule that reports the unknown names of some kinds of thing. */
export function unknownNames(...kinds: Exclude<SymbolKind, "attachment">[]): Rule["check"] {
	return {
		unknownName({ node, type, name, part }, { rig, report }): void {
			const kind = kinds.find((own) => own === type.of);
			if (kind === undefined) return;
			const missingLevel = part === "name" ? missingLevelAt(node, kind, rig) : undefined;
			if (missingLevel) {
				report(missingLevel);
				return;
			}
			const declarations = declarationsOf(rig, kind);
			const namesake = CONSTRAINT.variants.has(kind)
				? CONSTRAINT_KINDS.find((other) => rig.constraintsByKind[other].get(name))
				: undefined;
			const aside = namesake ? ` (that is ${withArticle(nounOf(namesake))})` : "";
			const sentence = `There is no ${nounOf(kind)} ${quote(name)}${aside}; ${outcomeAt(node, part)}.`;
			const misspelt = didYouMean(node, part, sentence, declarations);
			report(declarations.complete ? misspelt : { ...misspelt, followsOn: true });
		},
	};
}

/** An attachment's keys go by skin, slot and attachment. When a level is left out, every name below it is misread. */
function missingLevelAt(node: JsonNode, kind: SymbolKind, rig: Rig): Report | undefined {
	const group = kind === "skin" ? node.parent : node.parent?.parent;
	if (!group || !["attachments", "deform"].includes(group.name)) return undefined;
	if (group.parent?.parent?.pointer !== "/animations") return undefined;
	const skin = node.parent?.name ?? "";
	const isTooShallow = (entry: JsonNode): boolean =>
		kind === "skin"
			? !rig.skins.get(entry.name) && entry.members().some(({ name }) => attachmentsInSlot(rig, entry.name).has(name))
			: !rig.slots.get(entry.name) &&
				(entry.kind === "array" || entry.members().some(({ name }) => name === "deform" || name === "sequence")) &&
				rig.slots.all.some(({ name: slot }) => attachmentAt(rig, { skin, slot, key: entry.name }));
	if (!isTooShallow(node)) return undefined;
	const siblings = node.parent?.members() ?? [];
	const within = node.is(siblings.find(isTooShallow)) ? siblings.filter(isTooShallow) : [];
	const found = kind === "skin" ? "a slot" : "an attachment";
	return {
		at: node,
		part: "name",
		message: `${quote(node.name)} is ${found}, so the ${kind} above it is missing; the runtime throws. Keys go in ${group.name}/SKIN/SLOT/KEY.`,
		explains: { within, codes: ["unknown-skin", "unknown-slot", "unknown-attachment", "wrong-type"] },
	};
}

function outcomeAt(node: JsonNode, part: NameUse["part"]): string {
	if (part === "value" && node.name === "parent") return "this bone becomes a second root, or the loader throws";
	if (part === "value" && node.name === "end") return "the clipping never ends, or the loader throws";
	return "the runtime throws";
}
