import { rounded } from "../../base/numbers";
import { insertChildren, isCompact, memberText, replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { channelValue } from "../../rig/curves";
import { SAME_TIME } from "../../rig/frames";
import type { Rig } from "../../rig/rig";
import { endOf, type Key, type Timeline } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { changed, valuesOf } from "./key-edits";
import { type Gauge, gaugeOf } from "./key-gauge";

const CLOSED = `"translate": [ {}, { "time": 0.5, "x": 9 }, { "time": 1 } ],
  "shear": [ {}, { "time": 0.5, "x": 4 }, { "time": 1 } ]`;

export const loopDoesNotClose: Rule = {
	code: "loop-does-not-close",
	severity: "suspicion",
	effect: "misplays",
	what: "Every timeline of bones and deforms ends as it starts, except this one. A steady travel or turn in one direction is left alone.",
	why: "The animation looks like a loop, and this part jumps each time that it repeats.",
	example: {
		at: POLE_TIMELINES,
		bad: `{ "rotate": [ {}, { "time": 0.5, "value": 30 }, { "time": 1, "value": 12 } ],\n  ${CLOSED} }`,
		good: `{ "rotate": [ {}, { "time": 0.5, "value": 30 }, { "time": 1 } ],\n  ${CLOSED} }`,
	},
	check: {
		motion(motion, { rig, report }): void {
			const { duration } = motion;
			const closed: Timeline[] = [];
			let open: Seam | undefined;
			for (const timeline of motion.timelines) {
				const seam = seamOf(timeline, rig);
				if (!seam) continue;
				if (!(seam.gap > 0 && seam.gap >= seam.gauge.leastVisible(rig))) closed.push(timeline);
				else if (open) return;
				else open = seam;
			}
			const cycles = closed.filter(({ keys }) => keys.length > 2);
			if (!open || cycles.length < 2 || motion.isPlayedBySlider) return;
			const seam = open;
			const { timeline, first, last, gap, gauge } = seam;
			const endsEarly = (it: Timeline): boolean => endOf(it) < duration - SAME_TIME;
			const fullShare = cycles.filter((it) => !endsEarly(it)).length / cycles.length;
			// One that stops on its way has lost its last key, if many others have a key at the end, and few have not.
			const mayTravel = !endsEarly(timeline) || fullShare < 0.75 || cycles.length < 5;
			if (fullShare === 0 || isMeant(seam, mayTravel)) return;
			report({
				at: last.node,
				message: `${cycles.length} timelines end as they start, but this one ends ${rounded(gap, 2)}${gauge.unit} away; it jumps when the animation loops.`,
				related: { at: first.node, message: "The first key." },
				moment: { ...motion.momentOf(timeline, duration), seam: true },
				fix: () => (endsEarly(timeline) ? addClosingKey(seam, duration) : copyFirstKey(seam, rig)),
			});
		},
	},
};

/** Where a timeline's end meets its start. */
interface Seam {
	readonly timeline: Timeline;
	readonly first: Key;
	readonly last: Key;
	readonly gauge: Gauge;
	readonly gap: number;
}

function seamOf(timeline: Timeline, rig: Rig): Seam | undefined {
	const first = timeline.keys[0];
	const last = timeline.keys.at(-1);
	const gauge = gaugeOf(timeline, rig.version);
	if (!first || !last || first === last || !gauge) return undefined;
	const gap = gauge.distance(first.node, last.node);
	// The setup pose shows until a first key that comes late, so such a timeline may close on either.
	return {
		timeline,
		first,
		last,
		gauge,
		gap: first.time > 0 ? Math.min(gap, gauge.distance(undefined, last.node)) : gap,
	};
}

/** Whether the gap is lost in the timeline's own swing, or the timeline moves away from its start all the time. */
function isMeant({ timeline, first, gauge, gap }: Seam, mayTravel: boolean): boolean {
	const fromStart = timeline.keys.map(({ node }) => gauge.distance(first.node, node));
	if (fromStart.some((distance) => distance > 20 * gap)) return true;
	return mayTravel && fromStart.every((distance, index) => index === 0 || distance > (fromStart[index - 1] ?? 0));
}

function keyLike(key: Key, time: number): string {
	const { node } = key;
	const members = [
		memberText(node, "time", String(time)),
		...valuesOf(key).map((it) => memberText(node, it.name, it.text)),
	];
	return isCompact(node) ? `{${members.join(",")}}` : `{ ${members.join(", ")} }`;
}

function addClosingKey({ timeline, first }: Seam, duration: number): Fix {
	const edits = [insertChildren(timeline.node, [keyLike(first, duration)])];
	return { title: `Repeat the first key at ${duration} s`, safe: false, edits };
}

/** The last key's handles move with it, unless they are nearer to its new value already. */
function copyFirstKey({ timeline: { kind, keys }, first, last }: Seam, { version }: Rig): Fix {
	const handles = kind.channels.flatMap((channel, index) => {
		const [old, meant] = [last, first].map(({ node }) => channelValue(channel, kind, node, version));
		const handle = keys.at(-2)?.curve?.item(index * 4 + 3);
		if (!handle || old === undefined || meant === undefined) return [];
		return changed(handle, (y) => (Math.abs(y - old) < Math.abs(y - meant) ? y + meant - old : y));
	});
	const edits = [...handles, replaceValue(last.node, keyLike(first, last.time))];
	return { title: "Give the last key the values of the first", safe: false, edits };
}
