import { fieldMeantBy } from "../format/fields";
import type { Channel, ObjectType } from "../format/types";
import { indentAt, insertMember, removeChildren, replaceValue } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import { printChildren } from "../json/print-json";
import { EDITOR_LAYOUT, type Layout } from "../json/print-layout";
import type { TextEdit } from "../protocol/problem";
import { type FormatVersion, TRAITS } from "../protocol/version";
import { absoluteCurve, channelValue, fractionalHandles, handleFields } from "../rig/curves";
import { tidy } from "../rig/tidy";
import type { Key, Timeline } from "../rig/timelines";
import { memberInAnySpelling, numberMeant, renameMembers } from "./members";

/**
 * Rewrites a timeline's keys for `version`: their names, and from 3.8 their curves and mixes. `turns` holds the whole
 * turns to take off each rotate key. A curve that cannot be worked out is left as it is.
 */
export function convertKeys(
	{ kind, keys }: Timeline,
	version: FormatVersion,
	layout: Layout,
	turns: readonly number[] = [],
): TextEdit[] {
	const valueIn = (channel: Channel, { node, index }: Key): number | undefined =>
		channel.field === undefined || channel.component !== undefined
			? channelValue(channel, kind, node, version)
			: numberMeant(node, channel.field, kind.key, version) - (turns.at(index) ?? 0) * 360;

	const convertCurve = (key: Key): TextEdit[] => {
		const [handles, next] = [fractionalHandles(key), keys[key.index + 1]];
		if (!key.curve || !handles) return [];
		// A curve that leads nowhere has no seconds or values to be written in, and 3.8 never read it.
		if (!next) return removeChildren([key.curve, ...handleFields(key)]);
		const numbers = absoluteCurve(handles, kind, key, next, valueIn);
		if (!numbers.every(Number.isFinite)) return [];
		return replaceCurve(key.curve, handleFields(key), printNumbers(numbers.map(tidy), key.curve, layout));
	};

	const hasCurves = TRAITS.absoluteCurves[version] && kind.channels.length > 0;
	const edits: TextEdit[] = [];
	for (const key of keys) {
		for (const edit of renameMembers(key.node, kind.key, version)) edits.push(edit);
		if (hasCurves && key.curve) edits.push(...convertCurve(key));
		const turned = turns.at(key.index);
		if (turned) edits.push(takeOffTurns(key.node, kind.key, turned));
		if (kind.name === "transform") edits.push(...keepScaleMixForY(key.node, kind.key, version));
	}
	return edits;
}

/** The editor ends a key with its curve and that curve's other handles, where one edit takes them all. */
function replaceCurve(curve: JsonNode, handles: readonly JsonNode[], text: string): TextEdit[] {
	const last = handles.at(-1) ?? curve;
	const endsKey = !last.next && handles.every((handle, index) => handle.is((handles[index - 1] ?? curve).next));
	if (endsKey) return [{ start: curve.start, end: last.end, text }];
	return [replaceValue(curve, text), ...removeChildren(handles)];
}

function printNumbers(numbers: readonly number[], curve: JsonNode, layout: Layout): string {
	const print = (chosen: Layout): string => printChildren("array", numbers.map(String), true, chosen);
	if (layout.small.array !== "broken") return print(layout);
	// A key that is written on one line stays on one.
	const { small } = curve.parent?.text.includes("\n") ? layout : EDITOR_LAYOUT;
	return print({ ...layout, small, indent: indentAt(curve.source, curve.start) });
}

/**
 * For each key, the whole turns that 3.8 leaves out on the way to it, since it turns a bone the short way.
 * With the `field` "angle", it passes over a "value", as 3.8 does.
 */
export function turnsLeftOut({ kind, keys }: Timeline, field: "value" | "angle" = "value"): number[] {
	if (kind.name !== "rotate") return [];
	// The runtime compares float32 angles, and takes exactly half a turn clockwise.
	const angles = keys.map(({ node }) => Math.fround(memberInAnySpelling(node, field, kind.key)?.number ?? 0));
	const angleOf = ({ index }: Key): number => angles[index] ?? 0;
	let turns = 0;
	return keys.map((key) => {
		const before = key.index > 0 ? keys[key.index - 1] : undefined;
		const turnsThere = before && before.time < key.time && before.curve?.string !== "stepped";
		turns = turnsThere ? turns + Math.floor((angleOf(key) - angleOf(before)) / 360 + 0.5) : 0;
		return turns;
	});
}

function takeOffTurns(key: JsonNode, type: ObjectType, turns: number): TextEdit {
	const angle = memberInAnySpelling(key, "value", type);
	const json = String(tidy((angle?.number ?? 0) - turns * 360));
	return angle ? replaceValue(angle, json) : insertMember(key, "value", json);
}

/** `scaleMix` served both axes, which needs saying where the mix for y no longer follows the one for x. */
function keepScaleMixForY(key: JsonNode, type: ObjectType, version: FormatVersion): TextEdit[] {
	const mix = key.member("scaleMix");
	const initial = fieldMeantBy(type, "mixScaleY", version)?.default;
	if (!mix || initial === undefined || mix.number === initial) return [];
	return key.member("mixScaleX") || key.member("mixScaleY") ? [] : [insertMember(key, "mixScaleY", mix.text)];
}
