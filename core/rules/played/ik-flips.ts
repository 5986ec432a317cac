import { quote } from "../../base/wording";
import type { Motion } from "../../motion/motion";
import type { IkFlip } from "../../protocol/played";
import type { Rig } from "../../rig/rig";
import type { Key } from "../../rig/timelines";
import { setField } from "../fixes";
import type { Report, Rule } from "../rule";
import { changeBetween, highest, keysAround, momentOf, timelinesOfDrivers, WRITTEN_ALIKE } from "./blame";

export const ikFlips: Rule = {
	code: "ik-flips",
	severity: "suspicion",
	effect: "misplays",
	what: "An IK chain jumps between two frames, while its target and its mix hardly change. Either a key changes `bendPositive` while the limb is bent, or the target passes over the chain's base.",
	why: "The knee or elbow snaps to the other side. A key that leaves out `bendPositive` means true, whatever the constraint says.",
	example: {
		at: "/animations/wave/ik/aim",
		bad: '[ { "bendPositive": false }, { "time": 0.5 }, { "time": 1, "bendPositive": false } ]',
		good: '[ { "bendPositive": false }, { "time": 0.5, "bendPositive": false }, { "time": 1, "bendPositive": false } ]',
	},
	check: {
		ikFlip(flip, { rig, motion, report }): void {
			if (!motion) return;
			const found = `At ${flip.time} s, IK ${quote(flip.constraint)} flips by ${Math.round(flip.degrees)}° in one frame`;
			const { cause, ...blamed } = bendKey(flip, motion, rig) ?? movingKey(flip, motion, rig);
			report({ ...blamed, message: `${found}: ${cause}.`, moment: { ...momentOf(motion, flip), bone: flip.bone } });
		},
	},
};

type Blamed = Pick<Report, "at" | "fix"> & { readonly cause: string };

function bendKey({ constraint, since, time }: IkFlip, { timelines }: Motion, rig: Rig): Blamed | undefined {
	const keys = timelines.find(({ group, target }) => group === "ik" && target[0] === constraint)?.keys ?? [];
	const setup = rig.constraintsByKind.ik.get(constraint)?.node.member("bendPositive")?.boolean ?? true;
	const bendOf = (key: Key | undefined): boolean => (key ? (key.node.member("bendPositive")?.boolean ?? true) : setup);
	const turning = keys.find(
		(key) =>
			key.time > since - WRITTEN_ALIKE &&
			key.time <= time + WRITTEN_ALIKE &&
			bendOf(key) !== bendOf(keys[key.index - 1]),
	);
	if (!turning) return undefined;
	// The odd one out is at fault. The setup pose settles a tie.
	const lead = keys.reduce((sum, key) => sum + (bendOf(key) ? 1 : -1), 0);
	const usual = lead === 0 || turning.index === 0 ? setup : lead > 0;
	const { node } = bendOf(turning) === usual ? (keys[turning.index - 1] ?? turning) : turning;
	const field = node.member("bendPositive");
	return {
		at: field ?? node,
		cause: field ? "this key bends it the other way" : 'this key has no "bendPositive", which means true',
		fix: () => setField(node, "bendPositive", usual, false),
	};
}

/** The key of the largest move that is under way, with the target's own before any other. */
function movingKey({ drivers, time, target }: IkFlip, motion: Motion, rig: Rig): Blamed {
	const moves = timelinesOfDrivers(motion, drivers).flatMap((timeline) => {
		const to = keysAround(timeline, time).at(-1);
		const change = to ? changeBetween(timeline, timeline.keys[to.index - 1], to, rig) : 0;
		return to && to.time >= time - WRITTEN_ALIKE && change > 0 ? [{ to, change, owner: timeline.target[0] }] : [];
	});
	const move = moves.find(({ owner }) => owner === target) ?? highest(moves, ({ change }) => change);
	return {
		at: move?.to.node ?? motion.animation.node,
		cause: `target ${quote(target)} passes its base, or goes round behind it`,
	};
}
