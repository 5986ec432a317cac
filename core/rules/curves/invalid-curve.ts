import { counted, listed, withArticle } from "../../base/wording";
import type { TimelineKind } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { FLAG_DEFORM } from "../example-places";
import { changeTo, removeMember } from "../fixes";
import type { Report, Rule } from "../rule";
import { describeValue } from "../shape/wrong-type";

export const invalidCurve: Rule = {
	code: "invalid-curve",
	severity: "error",
	effect: "breaks",
	what: 'A curve is neither "stepped" nor four numbers for each of its timeline\'s channels.',
	why: "The runtime reads numbers that are not there, and the pose is NaN until the next key.",
	example: { at: FLAG_DEFORM, bad: '[ { "curve": "linear" }, { "time": 1 } ]', good: '[ {}, { "time": 1 } ]' },
	check: {
		segment({ kind, curve }, { rig: { version }, report }): void {
			if (curve.kind === "array") {
				const fault =
					!TRAITS.absoluteCurves[version] && curve.length > 0 ? undefined : faultInArray(curve, kind, version);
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

function faultInArray(curve: JsonNode, { name, channels }: TimelineKind, version: FormatVersion): Report | undefined {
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
		return { at: curve, severity: "hint", effect: "misplays", message: "An empty curve plays as a linear one.", fix };
	const perChannel =
		channels.length > 1
			? `, four each for ${listed(
					channels.map((channel) => channel.name),
					"and",
				)}`
			: "";
	const message = `This curve has ${counted(curve.length, "number")}, but ${withArticle(name)} curve needs ${needed}${perChannel}; the pose is NaN.`;
	return { at: curve, message, fix };
}

function respelt(curve: JsonNode): Fix | undefined {
	const word = curve.string?.trim().toLowerCase();
	if (word === "linear") return removeMember(curve, true);
	return word?.startsWith("step") ? changeTo(curve, "stepped", word === "stepped") : undefined;
}
