import { listed, quote, withArticle } from "../../base/wording";
import { standInFor } from "../../format/fields";
import { insertMember } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { didYouMean } from "../did-you-mean";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";
import { misspeltField } from "./missing-field";
import { describeValue } from "./wrong-type";

export const unknownType: Rule = {
	code: "unknown-type",
	severity: "error",
	effect: "breaks",
	what: "An attachment or a 4.3 constraint has a `type` that does not exist, or lacks the one that its fields call for.",
	why: "The runtime drops it. A mesh with no `type` is read as a region, whose corners are NaN.",
	example: { at: `${FLAG}/type`, bad: '"Mesh"', good: '"mesh"' },
	check: {
		wrongVariant({ node, type }, { rig: { version }, report }): void {
			const stated = node.member("type");
			const names = [...type.variants.keys()];
			const expected = `it must be ${listed(names.map(quote), "or")}`;
			if (stated) {
				const sentence = `The type of this ${type.noun} is ${describeValue(stated)}, but ${expected}; the runtime drops it.`;
				report(didYouMean(stated, "value", sentence, type.variants));
				return;
			}
			const evident = type.variantOf(node);
			const variant = type.variants.get(evident ?? "");
			if (evident === undefined || !variant) {
				report({ at: node, message: `This ${type.noun} has no "type", so the runtime drops it; ${expected}.` });
				return;
			}
			const message = `This has the fields of ${withArticle(variant.noun)} but no "type", so the runtime reads it as a region.`;
			const standIn = standInFor(node, "type", variant, version);
			// Only a mesh has "uvs", but a "parent" may be a region's, put there by someone who meant a bone.
			const fix = (): Fix => ({
				title: `Set "type" to ${quote(evident)}`,
				safe: evident === "mesh",
				edits: [insertMember(node, "type", JSON.stringify(evident), 0)],
			});
			report(standIn ? misspeltField(standIn, "type", message) : { at: node, message, fix });
		},
	},
};
