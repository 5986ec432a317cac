import { replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { absoluteCurve, channelValue, type Handles } from "../../rig/curves";
import { POLE_TIMELINES } from "../example-places";
import { numberArrayText } from "../fixes";
import type { Rule, Segment } from "../rule";

export const curveInFractions: Rule = {
	code: "curve-in-fractions",
	severity: "warning",
	effect: "misplays",
	what: "A 4.x curve has all its numbers between 0 and 1 and starts before its own key, as a pasted CSS or 3.8 ease does.",
	why: "From 4.0, handles are in seconds and in the channel's own values, so the pose swings far from both keys.",
	example: {
		at: `${POLE_TIMELINES}/rotate`,
		bad: '[ { "time": 2, "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 4, "value": 30 } ]',
		good: '[ { "time": 2, "curve": [ 2.5, 0, 3.5, 30 ] }, { "time": 4, "value": 30 } ]',
	},
	check: {
		segment(segment, { rig: { version }, report }): void {
			const { kind, key, next, curve } = segment;
			if (
				!TRAITS.absoluteCurves[version] ||
				!(key.time < next.time) ||
				!((curve.numbers(1)[0] ?? Infinity) < key.time - HANDLE_ROUNDING)
			)
				return;
			const numbers = curve.numbers();
			const [x1 = 0, y1 = 0, x2 = 1, y2 = 1] = numbers;
			const fits = (value: number, index: number): boolean =>
				value >= 0 && value <= 1 && (index % 4 > 0 || value < key.time - HANDLE_ROUNDING);
			if (numbers.length !== kind.channels.length * 4 || !numbers.every(fits)) return;
			const isOneEase = numbers.every((value, index) => value === numbers[index % 4]);
			report({
				at: curve,
				message: `These handles look like fractions, but ${version} takes seconds and values; ${x1} s is before the key at ${key.time} s.`,
				fix: () => (isOneEase ? makeAbsolute(segment, [x1, y1, x2, y2], version) : undefined),
			});
		},
	},
};

function makeAbsolute({ kind, key, next, curve }: Segment, handles: Handles, version: FormatVersion): Fix | undefined {
	const numbers = absoluteCurve(handles, kind, key, next, (channel, { node }) =>
		channelValue(channel, kind, node, version),
	);
	if (!numbers.every(Number.isFinite)) return undefined;
	const edits = [replaceValue(curve, numberArrayText(curve, numbers))];
	return { title: "Rewrite the curve in seconds and values", safe: false, edits };
}

/** In seconds. The editor writes a handle's time with fewer decimals than a key's. */
export const HANDLE_ROUNDING = 0.001;
