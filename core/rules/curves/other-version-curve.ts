import { isCompact, memberText, replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import type { Segment } from "../../rig/curves";
import { handleFields } from "../../rig/curves";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { keyFixes } from "../version/key-fixes";

export const otherVersionCurve: Rule = {
	code: "other-version-curve",
	severity: "error",
	effect: "breaks",
	what: "A curve is a number, as in 3.8, in a later file; or an array in a 3.8 file.",
	why: "The runtime reads it as its own form, and the pose is NaN until the next key.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "curve": 0.25, "c3": 0.75 }, { "time": 2, "value": 30 } ]',
		good: '[ { "curve": [ 0.5, 0, 1.5, 30 ] }, { "time": 2, "value": 30 } ]',
	},
	check: {
		otherSegment(segment, { rig, report }): void {
			const { version } = rig;
			const { curve } = segment;
			if (!TRAITS.absoluteCurves[version] && curve.kind === "array" && curve.length > 0) {
				const message =
					'In 3.8 a curve is a number beside "c2", "c3" and "c4"; an array belongs to other versions, and makes the pose NaN.';
				report({ at: curve, message, fix: () => spreadIntoFields(segment) });
			} else if (TRAITS.absoluteCurves[version] && curve.kind === "number") {
				const outcome = curve.number === 0 ? "plays it as linear" : "makes the pose NaN until the next key";
				const message = `A curve is a number only in 3.8; ${version} ${outcome}, and wants an array of ${segment.kind.channels.length * 4}.`;
				report({ at: curve, message, fix: () => keyFixes(rig, segment.key.node) });
			}
		},
	},
};

/** Before 3.8, the same four fractions stood in an array. A 4.x array cannot be told from that for certain. */
function spreadIntoFields({ key, curve }: Segment): Fix | undefined {
	const [x1, ...others] = curve.items();
	const areFractions = curve.length === 4 && curve.numbers().every((value) => value >= 0 && value <= 1);
	if (!x1 || !areFractions || handleFields(key).length > 0) return undefined;
	const fields = others.map((item, index) => memberText(key.node, `c${index + 2}`, item.text));
	const text = [x1.text, ...fields].join(isCompact(curve) ? "," : ", ");
	return { title: "Rewrite the curve as 3.8 fields", safe: false, edits: [replaceValue(curve, text)] };
}
