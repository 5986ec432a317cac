import { parseColor } from "../../base/color";
import type { Outcomes } from "../../format/engine-needs";
import { TRAITS } from "../../protocol/version";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { onlyIn } from "./engine-fault";

export const engineRejectsColor: Rule = {
	code: "engine-rejects-color",
	severity: "warning",
	effect: "harmless",
	what: 'A colour starts with "#", or has six digits where eight belong. Up to 4.0, also eight where six belong.',
	why: "The C# loader throws. The C++ loader takes -1 for each channel that it cannot read.",
	example: { at: "/slots/0/color", bad: '"#ff8800"', good: '"ff8800ff"' },
	check: {
		color({ node, type: { digits }, field }, { rig: { version }, report }): void {
			const text = node.string ?? "";
			if (text.length === digits || field?.cosmetic || !parseColor(text)) return;
			const bare = text.replace("#", "");
			const isOnlyLong = bare === text && text.length > digits;
			if (isOnlyLong && TRAITS.csharpTakesLongColors[version]) return;
			const outcomes: Outcomes = { csharp: "throws", ...(!isOnlyLong && { cpp: "misreads" }) };
			const opaque = /[A-F]/.test(bare) ? "F" : "f";
			report({
				at: node,
				...onlyIn(outcomes, { on: "this" }),
				message: `Write this colour as ${"RRGGBBAA".slice(0, digits)}.`,
				fix: () => changeTo(node, bare.padEnd(digits, opaque).slice(0, digits), /^f*$/i.test(bare.slice(digits))),
			});
		},
	},
};
