import { insertChildren } from "../../json/edits";
import { plainValue } from "../../json/plain-value";
import { printInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { durationOf, timelinesOf } from "../../rig/timelines";
import { putAll } from "./put-all";

/** In the order of the animations. */
export function durationsOf(rig: Rig): number[] {
	return rig.animations.all.map((animation) => durationOf(timelinesOf(rig, animation)));
}

/** An animation ends with its last key. Where that key has gone, one that changes nothing takes its place. */
export function keepDurations(rig: Rig, durations: readonly number[]): TextEdit[] {
	return rig.animations.all.flatMap((animation, index) => {
		const [time = 0, timelines] = [durations[index], timelinesOf(rig, animation)];
		if (Math.fround(durationOf(timelines)) >= Math.fround(time)) return [];
		const held = timelines.find(
			({ kind, keys }) => CAN_REPEAT.test(kind.name) && keys.length > 0 && !keys.at(-1)?.curve,
		);
		const last = held?.keys.at(-1)?.node;
		if (held && last) {
			const values = last.members().flatMap((it) => (it.name === "time" ? [] : [[it.name, plainValue(it)]]));
			return [insertChildren(held.node, [printInside(held.node, { time, ...Object.fromEntries(values) })])];
		}
		// Hardly any animation shears a root bone, so this overrides nothing on another track.
		const root = rig.bones.all[0]?.name;
		return root === undefined ? [] : putAll(animation.node, [{ path: ["bones", root, "shear"], value: [{ time }] }]);
	});
}

/** A second key with the same values would fire an event again, restart a sequence or reset physics. */
const CAN_REPEAT = /^(?!events$|sequence$|reset$)/;
