import { capitalised, listed, quote } from "../../base/wording";
import type { Fix } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { didYouMean } from "../did-you-mean";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const unknownValue: Rule = {
	code: "unknown-value",
	severity: "error",
	effect: "breaks",
	what: "A mode is none of those that its field takes. It is a hint for a capital first letter that the JavaScript runtime accepts.",
	why: "An unknown sequence mode holds, an unknown `inherit` collapses the bone to a point, and 3.8 throws.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "Loop", "delay": 0.1 }, { "time": 1 } ]',
		good: '[ { "mode": "loop", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		unknownChoice({ node, type: { values, lenient }, field }, { rig: { version }, report }): void {
			const written = node.string ?? "";
			const otherCase = values.find((value) => value.toLowerCase() === written.toLowerCase());
			const fix = otherCase === undefined ? undefined : (): Fix => changeTo(node, otherCase, true);
			if (lenient && otherCase && (TRAITS.modesIgnoreCase[version] || written === capitalised(otherCase))) {
				const message = `The editor writes ${quote(otherCase)}.`;
				const engines = { outcomes: { cpp: "misreads" }, on: quote(written) } as const;
				report({ at: node, severity: "hint", effect: "harmless", message, engines, fix });
				return;
			}
			const holds = field?.name === "mode";
			const outcome = holds ? "silently holds the frame" : "throws or poses it wrongly";
			const sentence = `${quote(node.name)} is ${quote(written)}, but must be ${listed(values.map(quote), "or")}; the runtime ${outcome}.`;
			report({
				...didYouMean(node, "value", sentence, new Set(values)),
				...(fix && { fix }),
				effect: holds ? "misplays" : "breaks",
			});
		},
	},
};
