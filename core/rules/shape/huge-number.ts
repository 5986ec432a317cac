import type { JsonNode } from "../../json/json-node";
import { POLE_TIMELINES } from "../example-places";
import type { Report, Rule } from "../rule";

export const hugeNumber: Rule = {
	code: "huge-number",
	severity: "error",
	effect: "breaks",
	what: "A number that the pose depends on is a billion or more in size, or a transform constraint's scale offset is 10,000 or more.",
	why: "The runtimes work in 32-bit floats, where such numbers lose all their fractions and soon multiply to infinity and NaN.",
	example: { at: `${POLE_TIMELINES}/rotate/0`, bad: '{ "time": 1e999 }', good: '{ "time": 1 }' },
	check: {
		constraint({ kind, node }, { report }): void {
			for (const at of kind === "transform" ? [node.member("scaleX"), node.member("scaleY")] : []) {
				if (at && Math.abs(at.number ?? 0) >= LARGEST_SCALE_OFFSET) report(tooLarge(at));
			}
		},
		largeNumber({ node, field }, { report }): void {
			const limit = field?.cosmetic || field?.name === "limit" ? LARGEST_FLOAT32 : LARGEST_POSED;
			const at = [node, ...node.items()].find((item) => Math.abs(item.number ?? 0) >= limit);
			if (at) report(tooLarge(at));
		},
	},
};

function tooLarge(at: JsonNode): Report {
	return {
		at,
		message: `${at.text.slice(0, 24)} is too large for the runtime's 32-bit arithmetic; it leads to infinity or NaN.`,
	};
}

/** Scales multiply, so they overflow sooner. */
const LARGEST_SCALE_OFFSET = 1e4;
const LARGEST_POSED = 1e9;
const LARGEST_FLOAT32 = 3.41e38;
