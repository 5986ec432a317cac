import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult } from "../../protocol/intents";
import type { ChannelCurve, Ease, KeyCurve } from "../../protocol/picture-intents";
import { SET_CURVE } from "../../protocol/picture-intents";
import type { Rig } from "../../rig/rig";
import { labelOf } from "../../rig/timelines";
import { defineRefactoring } from "../refactoring";
import { eased, STRAIGHT, withinSegment } from "./channel-curves";
import { endsOf, type KeyList, type ListedKey, withinLimits } from "./key-list";
import { openTimeline } from "./open-timeline";

/** One for each key but the last. Null when the timeline is missing or broken, or its keys take no curve. */
export function describeCurves(rig: Rig, timeline: string): KeyCurve[] | null {
	const open = openTimeline(rig, timeline);
	if ("refusal" in open || open.kind.channels.length === 0) return null;
	return open.keys.flatMap((key, index) => {
		const next = open.keys[index + 1];
		const kind = typeof key.curve === "string" ? key.curve : "bezier";
		return next ? [{ kind, channels: channelCurves(open, key, next) }] : [];
	});
}

export const setCurve = defineRefactoring({
	kind: "setCurve",
	title: "Set Curve",
	summary: "Sets the curve from a key to the next.",
	schema: SET_CURVE,
	plan,
});

function plan(rig: Rig, { key: pointer, curve: wanted, channel }: FieldsOf<typeof SET_CURVE>): IntentResult {
	const open = openTimeline(rig, pointer);
	if ("refusal" in open) return open;
	const node = rig.json.resolve(pointer);
	const index = open.keys.findIndex(({ origin }) => origin?.node.is(node));
	const [key, next] = [open.keys[index], open.keys[index + 1]];
	if (open.kind.channels.length === 0) return { refusal: `The keys of ${labelOf(open.timeline)} take no curve.` };
	if (!key || !next) return { refusal: "A curve leads from a key to the next, and there is no next." };
	const curve =
		typeof wanted === "string"
			? wanted
			: withEase(channelCurves(open, key, next), wanted, channel).map((it) => withinLimits(open, it));
	const edits = open.write(open.keys.with(index, { ...key, curve }));
	return { title: `Set a curve of ${labelOf(open.timeline)}`, edits, sideEffects: [] };
}

function channelCurves(list: KeyList, key: ListedKey, next: ListedKey): readonly ChannelCurve[] {
	return typeof key.curve === "string" ? endsOf(list, key, next).map((ends) => eased(ends, STRAIGHT)) : key.curve;
}

function withEase(curves: readonly ChannelCurve[], [x1, y1, x2, y2]: Ease, channel?: number): ChannelCurve[] {
	const handles: Ease = [withinSegment(x1), y1, withinSegment(x2), y2];
	if (channel === undefined) return curves.map((curve) => eased(curve, handles));
	return curves.map((curve, index) => (index === channel ? { ...curve, handles } : curve));
}
