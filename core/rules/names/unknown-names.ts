import { quote, withArticle } from "../../base/wording";
import { CONSTRAINT } from "../../format/table/constraints";
import { CONSTRAINT_KINDS, type SymbolKind } from "../../format/types";
import type { NameUse } from "../../format/walk-format";
import type { JsonNode } from "../../json/json-node";
import { declarationsOf, nounOf } from "../../rig/rig";
import { didYouMean } from "../did-you-mean";
import type { Rule } from "../rule";

/** The check of a rule that reports the unknown names of some kinds of thing. */
export function unknownNames(...kinds: Exclude<SymbolKind, "attachment">[]): Rule["check"] {
	return {
		unknownName({ node, type, name, part }, { rig, report }): void {
			const kind = kinds.find((own) => own === type.of);
			if (kind === undefined) return;
			const declarations = declarationsOf(rig, kind);
			const namesake = CONSTRAINT.variants.has(kind)
				? CONSTRAINT_KINDS.find((other) => rig.constraintsByKind[other].get(name))
				: undefined;
			const aside = namesake ? ` (that is ${withArticle(nounOf(namesake))})` : "";
			const sentence = `There is no ${nounOf(kind)} ${quote(name)}${aside}; ${outcomeAt(node, part)}.`;
			report({ ...didYouMean(node, part, sentence, () => declarations.names()), followsOn: !declarations.complete });
		},
	};
}

function outcomeAt(node: JsonNode, part: NameUse["part"]): string {
	if (part === "value" && node.name === "parent") return "this bone becomes a second root, or the loader throws";
	if (part === "value" && node.name === "end") return "the clipping never ends, or the loader throws";
	return "the runtime throws";
}
