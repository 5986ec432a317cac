import { indentAt, removeChildren, replaceValue, setMember } from "../../json/edits";
import { printJson } from "../../json/print-json";
import { type Layout, layoutBeside } from "../../json/print-layout";
import type { TextEdit } from "../../protocol/problem";
import { absoluteCurve, fractionalHandles, handleFields } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { type Timeline, timelinesOf } from "../../rig/timelines";
import { tidy } from "../tidy";
import { timelinesUnder } from "../timelines-under";
import { shearCaveats } from "./shear-mixes";
import type { Step } from "./step";

export const TO_4_0: Step = {
	caveats: shearCaveats,
	passes: [
		(rig: Rig): TextEdit[] => timelinesUnder(rig, "bones").flatMap(spellOutShortTurns),
		(rig: Rig): TextEdit[] =>
			rig.animations.all.flatMap((animation) => {
				const layout = layoutBeside(animation.node);
				return timelinesOf(rig, animation).flatMap((timeline) => makeCurvesAbsolute(timeline, layout));
			}),
	],
};

/** 3.8 turns the short way from one rotate key to the next, and 4.0 takes the numbers as they stand. */
function spellOutShortTurns({ kind, keys }: Timeline): TextEdit[] {
	if (kind.name !== "rotate") return [];
	const angles = keys.map(({ node }) => node.member("angle")?.number ?? 0);
	let turns = 0;
	return keys.flatMap(({ node, index }) => {
		const [before, angle = 0] = [angles[index - 1], angles[index]];
		if (before === undefined || keys[index - 1]?.curve?.string === "stepped") turns = 0;
		// The runtime compares float32 angles, and takes exactly half a turn clockwise.
		else turns += Math.floor((Math.fround(angle) - Math.fround(before)) / 360 + 0.5);
		return turns === 0 || node.kind !== "object" ? [] : [setMember(node, "angle", String(tidy(angle - turns * 360)))];
	});
}

function makeCurvesAbsolute({ kind, node, keys }: Timeline, layout: Layout): TextEdit[] {
	if (kind.channels.length === 0) return [];
	return keys.flatMap((key) => {
		const oldFields = handleFields(key);
		const [handles, next] = [fractionalHandles(key), keys[key.index + 1]];
		if (!key.curve || key.curve.kind === "string") return removeChildren(oldFields);
		// A curve that leads nowhere has no seconds or values to be written in, and 3.8 never read it.
		if (!handles || !next) return removeChildren([key.curve, ...oldFields]);
		const indent = indentAt(node.source, key.curve.start);
		const curve = printJson(absoluteCurve(handles, kind, key, next, "3.8").map(tidy), { ...layout, indent });
		return [replaceValue(key.curve, curve), ...removeChildren(oldFields)];
	});
}
