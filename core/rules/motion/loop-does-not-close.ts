import { rounded } from "../../base/numbers";
import { insertChildren, isCompact, memberText, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix } from "../../protocol/problem";
import { channelValue } from "../../rig/curves";
import { SAME_TIME } from "../../rig/frames";
import type { Rig } from "../../rig/rig";
import { endOf, type Key, type Timeline } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";
import { changed, closingHandle, valuesOf } from "./key-edits";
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
			const cycles: Timeline[] = [];
			let open: Seam | undefined;
			for (const timeline of motion.timelines) {
				const gauge = timeline.keys.length > 1 && gaugeOf(timeline, rig.version);
				if (!gauge) continue;
				const seam = openSeamOf(timeline, gauge, rig);
				if (seam && open) return;
				if (seam) open = seam;
				else if (timeline.keys.length > 2) cycles.push(timeline);
			}
			if (!open || cycles.length === 0 || motion.isPlayedBySlider) return;
			const seam = open;
			const { timeline, first, last, gap, gauge } = seam;
			const endsEarly = (it: Timeline): boolean => endOf(it) < duration - SAME_TIME;
			const fullShare = cycles.filter((it) => !endsEarly(it)).length / cycles.length;
			// One that stops on its way has lost its last key, if many others have a key at the end, and few have not.
			const mayTravel = !endsEarly(timeline) || fullShare < 0.75 || cycles.length < 5;
			const isRetyped = handleLeadsToStart(seam, rig);
			if (fullShare === 0 || isLostInSwing(seam) || (mayTravel && !isRetyped && travels(seam))) return;
			const lacksLastKey = endsEarly(timeline) && !isRetyped;
			// One other timeline is little to go by, so this one must be seen to head back too.
			if (cycles.length === 1 && (lacksLastKey || !(isRetyped || headsBack(seam)))) return;
			const closed =
				cycles.length > 1 ? `${cycles.length} timelines end as they start` : "Another timeline ends as it starts";
			report({
				at: (lacksLastKey ? undefined : onlyChangeIn(seam)) ?? last.node,
				message: `${closed}, but this one ends ${rounded(gap, 2)}${gauge.unit} away; it jumps when the animation loops.`,
				related: { at: first.node, message: "The first key." },
				moment: { ...motion.momentOf(timeline, duration), seam: true },
				fix: () => (lacksLastKey ? addClosingKey(seam, duration) : copyFirstKey(seam, rig)),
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

/** Nothing when the timeline ends as it starts, as far as a viewer can tell. */
function openSeamOf(timeline: Timeline, gauge: Gauge, rig: Rig): Seam | undefined {
	const { keys } = timeline;
	const first = keys[0];
	const last = keys[keys.length - 1];
	if (!first || !last) return undefined;
	let gap = gauge.distance(first.node, last.node);
	// The setup pose shows until a first key that comes late, so such a timeline may close on either.
	if (gap > 0 && first.time > 0) gap = Math.min(gap, gauge.distance(undefined, last.node));
	return gap > 0 && gap >= gauge.leastVisible(rig) ? { timeline, first, last, gauge, gap } : undefined;
}

function isLostInSwing({ timeline, first, gauge, gap }: Seam): boolean {
	return timeline.keys.some(({ node }) => gauge.distance(first.node, node) > 20 * gap);
}

/** Whether each key is further from the first, and nearer to the last, than the one before it. */
function travels({ timeline: { keys }, first, last, gauge: { distance } }: Seam): boolean {
	return keys.every(({ node, index }) => {
		const before = index > 0 ? keys[index - 1]?.node : undefined;
		if (!before) return true;
		return (
			distance(first.node, node) > distance(first.node, before) &&
			distance(last.node, node) < distance(last.node, before)
		);
	});
}

/** Whether the last curve still ends on the first key's value, as when only the last key's value was changed. */
function handleLeadsToStart({ timeline: { kind, keys }, first, last, gauge }: Seam, rig: Rig): boolean {
	const before = keys.at(-2);
	const numbers = before?.curve?.numbers() ?? [];
	return kind.channels.some((channel, index) => {
		const [start, from, end] = [first, before ?? first, last].map(({ node }) =>
			channelValue(channel, kind, node, rig.version),
		);
		const isAway = (value = Number.NaN): boolean => Math.abs(value - (start ?? Number.NaN)) >= gauge.leastVisible(rig);
		return numbers[index * 4 + 3] === start && isAway(from) && isAway(end);
	});
}

function headsBack({ timeline, first, gauge, gap }: Seam): boolean {
	return timeline.keys.some(({ node }) => gauge.distance(first.node, node) > gap);
}

/** The number of the last key that differs from the first key's, when there is only one. */
function onlyChangeIn({ first, last, gauge }: Seam): JsonNode | undefined {
	const [field, ...others] = gauge.fields.filter(
		(name) => first.node.member(name)?.number !== last.node.member(name)?.number,
	);
	return field && others.length === 0 ? last.node.member(field) : undefined;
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

function copyFirstKey({ timeline: { kind, keys }, first, last }: Seam, { version }: Rig): Fix {
	const handles = kind.channels.flatMap((channel, index) => {
		const [old, meant] = [last, first].map(({ node }) => channelValue(channel, kind, node, version));
		const handle = keys.at(-2)?.curve?.item(index * 4 + 3);
		if (!handle || old === undefined || meant === undefined) return [];
		return changed(handle, (y) => closingHandle(y, old, meant));
	});
	const edits = [...handles, replaceValue(last.node, keyLike(first, last.time))];
	return { title: "Give the last key the values of the first", safe: false, edits };
}
