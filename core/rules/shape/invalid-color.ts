import { isColor } from "../../base/color";
import { quote } from "../../base/wording";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const invalidColor: Rule = {
	code: "invalid-color",
	severity: "error",
	effect: "breaks",
	what: "A colour is not six or eight hexadecimal digits. It is a warning for one that only the editor shows.",
	why: "The runtime reads two digits for each channel, and gets NaN from anything else.",
	example: { at: "/slots/0/color", bad: '"f80"', good: '"ff8800ff"' },
	check: {
		color({ node, field }, { report }): void {
			const text = node.string ?? "";
			if (isColor(text)) return;
			report({
				at: node,
				...(field?.cosmetic && { severity: "warning", effect: "harmless" }),
				message: `${quote(text)} is not a colour: write RRGGBB or RRGGBBAA in hexadecimal, or the runtime misreads it as NaN.`,
				fix: () => {
					const short = /^#?([0-9a-f]{3,4})$/i.exec(text)?.[1]?.replace(/./g, "$&$&");
					const digits = short ?? /^(?:0x)?([0-9a-f]{6}|[0-9a-f]{8})$/i.exec(text.trim())?.[1];
					// Four bare digits may as well be a colour that lost two.
					const safe = short !== undefined && (text.startsWith("#") || text.length === 3);
					return digits === undefined
						? undefined
						: changeTo(node, node.name === "dark" ? digits : digits.padEnd(8, "f"), safe);
				},
			});
		},
	},
};
