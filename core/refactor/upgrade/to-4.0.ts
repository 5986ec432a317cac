import { convertKeys, turnsLeftOut } from "../../convert/keys";
import { renameMembers } from "../../convert/members";
import { SLOT_TIMELINES } from "../../format/table/timelines";
import { removeChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { layoutBeside } from "../../json/print-layout";
import type { TextEdit } from "../../protocol/problem";
import { handleFields } from "../../rig/curves";
import { doubledMixNotices, removeDoubledMixes } from "../../rig/doubled-mixes";
import type { Rig } from "../../rig/rig";
import { type Key, timelinesOf } from "../../rig/timelines";
import { caveatsOf40 } from "./caveats-of-4.0";
import { fixedPositionCaveats } from "./path-spacing";
import { shearCaveats } from "./shear-mixes";
import type { Step } from "./step";

export const TO_4_0: Step = {
	caveats: (rig, route) => [
		...doubledMixNotices(rig),
		...caveatsOf40(rig),
		...shearCaveats(rig, route),
		...fixedPositionCaveats(rig, route),
	],
	passes: [removeDoubledMixes, removeUnreadCurves, convertTimelines],
};

function removeUnreadCurves(rig: Rig): TextEdit[] {
	const curves: JsonNode[] = [];
	for (const animation of rig.animations.all) {
		for (const { kind, keys } of timelinesOf(rig, animation)) {
			if (kind.channels.length > 0) for (const key of keys) curves.push(...unread(key));
		}
	}
	return removeChildren(curves);
}

/** 3.8 reads a curve's other handles only beside a number, and plays an empty array as linear. */
function unread(key: Key): JsonNode[] {
	if (key.curve?.kind === "number") return [];
	return key.curve && key.curve.kind !== "string" ? [key.curve, ...handleFields(key)] : handleFields(key);
}

function convertTimelines(rig: Rig): TextEdit[] {
	const edits: TextEdit[] = [];
	for (const animation of rig.animations.all) {
		// Left to the renaming of all fields, these would cost another scan of the whole text.
		for (const slot of animation.node.member("slots")?.members() ?? []) {
			edits.push(...renameMembers(slot, SLOT_TIMELINES, "4.0"));
		}
		const layout = layoutBeside(animation.node);
		for (const timeline of timelinesOf(rig, animation)) {
			for (const edit of convertKeys(timeline, "4.0", layout, turnsLeftOut(timeline))) edits.push(edit);
		}
	}
	return edits;
}
