import { removeChildren } from "../../json/edits";
import { TRAITS } from "../../protocol/version";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const curveOnLastKey: Rule = {
	code: "curve-on-last-key",
	severity: "hint",
	effect: "harmless",
	what: "The last key of a timeline has a curve. In 3.8, the C# and C++ loaders fail on it.",
	why: "A curve shapes the way to the next key, so this one is ignored. It may have been meant for the key before.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ {}, { "time": 1, "curve": "stepped" } ]',
		good: '[ { "curve": "stepped" }, { "time": 1 } ]',
	},
	check: {
		timeline({ kind, keys }, { rig: { version }, report }): void {
			const last = keys.at(-1);
			if (!last?.curve || kind.channels.length === 0) return;
			const parts = last.node.members().filter(({ name }) => /^c(urve|[234])$/.test(name));
			const isSkipped = TRAITS.enginesSkipLastCurve[version];
			report({
				at: last.curve,
				message: isSkipped
					? "A curve shapes the way to the next key, and this key is the last; it is ignored."
					: "This key is the last, so its curve leads nowhere.",
				...(!isSkipped && { engines: { outcomes: { csharp: "throws", cpp: "crashes" } } }),
				fix: () => ({ title: "Remove the curve", safe: false, edits: removeChildren(parts) }),
			});
		},
	},
};
