import { rounded } from "../../base/numbers";
import { counted } from "../../base/wording";
import { replaceValue } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import { influencesOn } from "../../rig/vertices";
import { SAIL } from "../example-places";
import type { Rule } from "../rule";

export const weightsDoNotSumToOne: Rule = {
	code: "weights-do-not-sum-to-one",
	severity: "warning",
	effect: "misplays",
	what: "A vertex's weights add up to more or less than 1.",
	why: "The runtime does not normalise them, so the vertex is drawn towards or away from the world's origin.",
	example: { at: `${SAIL}/vertices/4`, bad: "0.5", good: "1" },
	check: {
		weightedVertices(vertices, { report }): void {
			const { attachment, node, weights = [] } = vertices;
			const faulty: { readonly vertex: number; readonly sum: number; readonly at: number }[] = [];
			for (let at = 0, vertex = 0; at < weights.length; vertex++) {
				const end = at + 1 + (weights[at] ?? 0) * 4;
				let sum = 0;
				for (at++; at < end; at += 4) sum += weights[at + 3] ?? 0;
				if (Math.abs(sum - 1) > ROUNDING) faulty.push({ vertex, sum, at: end - 1 });
			}
			const [first] = faulty;
			if (!first) return;
			const others = faulty.length > 1 ? `, and those of ${counted(faulty.length - 1, "other")} are off too` : "";
			const scaled = ({ vertex, sum }: (typeof faulty)[number]): TextEdit[] =>
				influencesOn(vertices, vertex).flatMap(({ at, weight }) => {
					const item = node.item(at + 3);
					return item ? [replaceValue(item, String(rounded(weight / sum, 5)))] : [];
				});
			report({
				at: node.item(first.at) ?? node,
				message: `The weights of vertex ${first.vertex} of ${describeAttachment(attachment)} add up to ${rounded(first.sum)}, not 1${others}; it is drawn out of place.`,
				fix: () =>
					faulty.every(({ sum }) => sum > 0.01)
						? { title: "Scale the weights to add up to 1", safe: false, edits: faulty.flatMap(scaled) }
						: undefined,
			});
		},
	},
};

const ROUNDING = 0.001;
