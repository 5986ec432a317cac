import { rounded } from "../../base/numbers";
import type { Channel } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import type { Segment } from "../../rig/curves";
import { CURVE_PIECES, channelValue, cubic, fractionalHandles, SHARE_LIMITS } from "../../rig/curves";
import { FLAG_DEFORM } from "../example-places";
import type { KeyContext, Rule } from "../rule";

export const curveOvershoots: Rule = {
	code: "curve-overshoots",
	severity: "warning",
	effect: "misplays",
	what: "A handle that is a fraction of the change between two keys is below -1 or above 2. That is a deform curve's y, and in 3.8 any curve's `c2` and `c4`.",
	why: "It was probably written in pixels or degrees, and throws the pose far beyond the keys. Animators overshoot on purpose too, so it is a warning only when the pose overshoots by more than twice the change, a suspicion when by more than the change, and otherwise a hint.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.25, 0, 0.75, 9 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 1 } ]',
	},
	check: { bezierSegment: reportOvershoot, otherSegment: reportOvershoot },
};

function reportOvershoot(segment: Segment, { rig: { version }, report }: KeyContext): void {
	const at = TRAITS.absoluteCurves[version] ? inArray(segment) : inFields(segment, version);
	if (!at) return;
	const excess = excessOf(segment);
	report({
		at,
		severity: excess > 2 ? "warning" : excess > 1 ? "suspicion" : "hint",
		message: `This handle is ${at.number}, where 1 means the next key; the pose overshoots by ${rounded(excess, 1)} times the change.`,
	});
}

/** How far the curve itself goes beyond its keys, as a multiple of the change between them. It never reaches a handle. */
function excessOf({ key, curve }: Segment): number {
	const [, y1 = 0, , y2 = 1] = fractionalHandles(key) ?? curve.numbers();
	const shares = Array.from({ length: CURVE_PIECES }, (_, piece) => cubic(0, y1, y2, 1, piece / CURVE_PIECES));
	return Math.max(...shares.map((share) => Math.max(-share, share - 1)));
}

function inFields({ kind, key, next, curve }: Segment, version: FormatVersion): JsonNode | undefined {
	const heights = curve.kind === "number" ? [key.node.member("c2"), key.node.member("c4")] : [];
	const stays = (channel: Channel): boolean =>
		(channelValue(channel, kind, key.node, version) ?? 0) === (channelValue(channel, kind, next.node, version) ?? 1);
	return heights.find((height) => overshoots(height?.number) && !kind.channels.every(stays));
}

/** Taking an item unpacks the whole array, so that waits until there is a fault. */
function inArray({ kind, curve, handles }: Segment): JsonNode | undefined {
	if (kind.name !== "deform" || curve.length !== 4) return undefined;
	const [, y1, , y2] = handles ?? curve.numbers();
	if (overshoots(y1)) return curve.item(1);
	return overshoots(y2) ? curve.item(3) : undefined;
}

function overshoots(height = 0): boolean {
	return height < SHARE_LIMITS.least || height > SHARE_LIMITS.most;
}
