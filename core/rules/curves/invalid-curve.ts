import { counted, listed, withArticle } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { endsOf, type Handles, type Segment } from "../../rig/curves";
import { FLAG_DEFORM } from "../example-places";
import { changeTo, removeMember } from "../fixes";
import type { Report, Rule } from "../rule";
import { describeValue } from "../shape/wrong-type";
import { isEase, makeAbsolute } from "./curve-in-fractions";

export const invalidCurve: Rule = {
	code: "invalid-curve",
	severity: "error",
	effect: "breaks",
	what: 'A curve is neither "stepped" nor four numbers for each of its timeline\'s channels.',
	why: "The runtime reads numbers that are not there, and the pose is NaN until the next key.",
	example: { at: FLAG_DEFORM, bad: '[ { "curve": "linear" }, { "time": 1 } ]', good: '[ {}, { "time": 1 } ]' },
	check: {
		otherSegment(segment, { rig: { version }, report }): void {
			const { curve } = segment;
			if (curve.kind === "array") {
				const fault = !TRAITS.absoluteCurves[version] && curve.length > 0 ? undefined : faultInArray(segment, version);
				if (fault) report(fault);
			} else if (curve.kind !== "number" && curve.string !== "stepped") {
				report({
					at: curve,
					message: `The curve is ${describeValue(curve)}, but the only word is "stepped"; the pose is NaN. For linear, leave it out.`,
					fix: () => respelt(curve),
				});
			}
		},
	},
};

function faultInArray(segment: Segment, version: FormatVersion): Report | undefined {
	const { curve } = segment;
	const { name, channels } = segment.kind;
	const needed = channels.length * 4;
	if (!curve.isNumberArray) {
		const at = curve.items().find((item) => item.kind !== "number") ?? curve;
		return {
			at,
			message: `A curve holds only numbers, but this is ${describeValue(at)}; the pose is NaN.`,
		};
	}
	if (curve.length >= needed) return undefined;
	const fix = curve.length === 0 ? (): Fix => removeMember(curve, true) : undefined;
	if (!TRAITS.absoluteCurves[version])
		return {
			at: curve,
			severity: "hint",
			effect: "misplays",
			message: "An empty curve plays as a linear one.",
			engines: { outcomes: { csharp: "throws" } },
			fix,
		};
	const perChannel =
		channels.length > 1
			? `, four each for ${listed(
					channels.map((channel) => channel.name),
					"and",
				)}`
			: "";
	const message = `This curve has ${counted(curve.length, "number")}, but ${withArticle(name)} curve needs ${needed}${perChannel}; the pose is NaN.`;
	return { at: curve, message, fix: curve.length === 4 ? () => spreadOverChannels(segment, version) : fix };
}

/** The four numbers are a CSS ease, or the first channel's own handles. Either way, each channel gets that ease. */
function spreadOverChannels(segment: Segment, version: FormatVersion): Fix | undefined {
	const { kind, key, next, curve } = segment;
	const [x1 = 0, y1 = 0, x2 = 1, y2 = 1] = curve.numbers();
	const [{ from, to } = { from: 0, to: 1 }] = kind.channels.map((channel) => endsOf(segment, channel, version));
	const isInPlace = x1 >= key.time && x2 <= next.time && y1 === from && y2 === to;
	const ofTime = (x: number): number => (x - key.time) / (next.time - key.time);
	const ofChange = (y: number, flat: number): number => (from === to ? flat : (y - from) / (to - from));
	const written: Handles = [x1, y1, x2, y2];
	const ease: Handles =
		isEase(written) && !isInPlace ? written : [ofTime(x1), ofChange(y1, 0), ofTime(x2), ofChange(y2, 1)];
	const fix = makeAbsolute(segment, ease, version);
	return fix && { ...fix, title: `Use this ease for all ${kind.channels.length} channels` };
}

function respelt(curve: JsonNode): Fix | undefined {
	const word = curve.string?.trim().toLowerCase();
	if (word === "linear") return removeMember(curve, true);
	return word?.startsWith("step") ? changeTo(curve, "stepped", word === "stepped") : undefined;
}
