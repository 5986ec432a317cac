import { type Segment, segmentsOf } from "../rig/curves";
import type { Rig } from "../rig/rig";
import type { Key, Timeline } from "../rig/timelines";
import { type Finding, Reported } from "./finding";
import { RULES } from "./registry";
import type { KeyContext, KeySubjects } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";

/** What the rules find in the times and the curves of some timelines. */
export function keyFindings(timelines: readonly Timeline[], rig: Rig): Finding[] {
	const runner = new RuleRunner<KeySubjects, KeyContext>(RULES_BY_HOOK, (report) => ({ rig, report }));
	for (const timeline of timelines) {
		if (!isInOrder(timeline)) runner.show("unorderedTimeline", timeline);
		showSegments(runner, rig, timeline);
	}
	return runner.findings.map(({ rule, report }) => new Reported(rule, report, true));
}

type KeyRunner = RuleRunner<KeySubjects, KeyContext>;

const RULES_BY_HOOK = indexByHook<KeySubjects, KeyContext>(RULES);

function isInOrder({ keys }: Timeline): boolean {
	let before = -Number.MIN_VALUE;
	for (const { time } of keys) {
		if (!(time > before)) return false;
		before = time;
	}
	return true;
}

/** Shows the rules each curve. In a long timeline that is being edited, only those near a changed key are shown again. */
function showSegments(runner: KeyRunner, rig: Rig, timeline: Timeline): void {
	const { kind, keys } = timeline;
	const [first, final] = [keys[0], keys.at(-1)];
	if (!first || !final || !timeline.node.keepsItems) {
		for (const segment of segmentsOf(timeline, rig.version)) show(runner, segment);
		return;
	}
	const last = shown.get(first) ?? shown.get(final);
	const known = last?.outline === rig.outline ? last : undefined;
	// A segment has its two keys, and the one on either side.
	const isChanged = (index: number): boolean => keys[index] !== known?.keys[index];
	const findings = new Map<number, readonly Finding[]>();
	const from = runner.findings.length;
	if (known) for (const [index, found] of known.findings) findings.set(index, found);
	const [start, end] = [keys.findIndex((_, at) => isChanged(at)), keys.findLastIndex((_, at) => isChanged(at))];
	const near = start < 0 ? [] : segmentsOf({ kind, keys: keys.slice(Math.max(0, start - 3), end + 4) }, rig.version);
	for (let index = start - 2; start >= 0 && index <= end + 1; index++) findings.delete(index);
	for (const segment of near) {
		const { index } = segment.key;
		if (index < start - 2 || index > end + 1) continue;
		show(runner, segment);
		if (runner.findings.length > from) findings.set(index, runner.findings.splice(from));
	}
	for (const [, found] of [...findings].sort(([one], [other]) => one - other)) runner.findings.push(...found);
	for (const key of [first, final]) shown.set(key, { outline: rig.outline, keys, findings });
}

function show(runner: KeyRunner, segment: Segment): void {
	if (segment.handles) runner.show("bezierSegment", segment);
	else if (segment.curve.string !== "stepped") runner.show("otherSegment", segment);
}

/** By the timeline's first and last key, one of which outlives an edit. The findings are by their segment's first key. */
const shown = new WeakMap<
	Key,
	{
		readonly outline: Rig["outline"];
		readonly keys: readonly Key[];
		readonly findings: ReadonlyMap<number, readonly Finding[]>;
	}
>();
