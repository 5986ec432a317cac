import type { JsonNode } from "../../json/json-node";
import { TRAITS } from "../../protocol/version";
import { SHARE_LIMITS } from "../../rig/curves";
import { FLAG_DEFORM } from "../example-places";
import type { Rule, Segment } from "../rule";

export const curveOvershoots: Rule = {
	code: "curve-overshoots",
	severity: "warning",
	effect: "misplays",
	what: "A handle that is a fraction of the change between two keys is below -1 or above 2. That is a deform curve's y, and in 3.8 any curve's `c2` and `c4`.",
	why: "It was probably written in pixels or degrees, and throws the pose many times further than the keys.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.25, 0, 0.75, 9 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 1 } ]',
	},
	check: {
		segment(segment, { rig: { version }, report }): void {
			const at = TRAITS.absoluteCurves[version] ? inArray(segment) : inFields(segment);
			if (!at) return;
			report({
				at,
				message: `This handle is ${at.number}, but it is a fraction of the change to the next key, from 0 to 1; the pose overshoots far beyond both keys.`,
			});
		},
	},
};

function inFields({ key, curve }: Segment): JsonNode | undefined {
	const heights = curve.kind === "number" ? [key.node.member("c2"), key.node.member("c4")] : [];
	return heights.find((height) => overshoots(height?.number));
}

/** Taking an item unpacks the whole array, so that waits until there is a fault. */
function inArray({ kind, curve }: Segment): JsonNode | undefined {
	if (kind.name !== "deform" || curve.length !== 4) return undefined;
	const [, y1, , y2] = curve.numbers();
	if (overshoots(y1)) return curve.item(1);
	return overshoots(y2) ? curve.item(3) : undefined;
}

function overshoots(height = 0): boolean {
	return height < SHARE_LIMITS.least || height > SHARE_LIMITS.most;
}
