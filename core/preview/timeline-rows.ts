import { lastAtOrBefore } from "../base/numbers";
import { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import type { TimelineRow } from "../protocol/scene";
import type { AttachmentAddress } from "../protocol/subject";
import { addressOf, attachmentAt } from "../rig/attachments";
import { heirsOf } from "../rig/links";
import { describeTimeline } from "../rig/locate";
import type { Animation, Rig } from "../rig/rig";
import { frameAfter, readSequenceTimeline, type SequenceTimeline } from "../rig/sequence";
import { ancestry, attachmentAddressOf, durationOf, type Timeline, timelinesOf } from "../rig/timelines";
import { isWorthTelling } from "../rules/check-rig";
import { type Finding, severityOf } from "../rules/finding";

export function timelineRows(rig: Rig, animation: Animation, findings: readonly Finding[]): TimelineRow[] {
	// During a drag, the edited animation has a text of its own.
	const isInSameText = ({ report: { at } }: Finding): boolean =>
		(at instanceof JsonNode ? at : rig.json).source === animation.node.source;
	const faults = findings
		.filter((finding) => isInSameText(finding) && severityOf(finding) !== "hint" && isWorthTelling(finding, rig))
		.map(({ report }) => report.at.start)
		.sort((a, b) => a - b);
	const faultsIn = ({ start, end }: Span): number =>
		lastAtOrBefore(faults, end - 1) - lastAtOrBefore(faults, start - 1);
	const startsWithFault = ({ start }: JsonNode): boolean => faultsIn({ start, end: start + 1 }) > 0;
	const timelines = timelinesOf(rig, animation);
	const duration = durationOf(timelines);
	return timelines.map((timeline) => ({
		...describeTimeline(timeline),
		problemKeys: timeline.keys.filter(({ node }) => faultsIn(node) > 0).map(({ index }) => index),
		broken: faults.length > 0 && ancestry(timeline.node).slice(2).some(startsWithFault),
		...(timeline.kind.name === "deform" && { deforms: deformedBy(rig, timeline) }),
		...(timeline.kind.name === "sequence" && { frames: frameChanges(readSequenceTimeline(rig, timeline), duration) }),
	}));
}

/** More steps than this could not be told apart on any screen. */
const MOST_STEPS = 4_000;

function frameChanges({ keys, sequence }: SequenceTimeline, duration: number): { time: number; index: number }[] {
	const changes: { time: number; index: number }[] = [];
	let stepsLeft = MOST_STEPS;
	for (const key of sequence ? keys : []) {
		const end = keys[key.index + 1]?.time ?? duration;
		const steps =
			key.mode !== "hold" && key.delay > 0 ? Math.min(Math.ceil((end - key.time) / key.delay - 0.001), stepsLeft) : 1;
		for (let step = 0; step === 0 || step < steps; step++, stepsLeft--) {
			const index = frameAfter(key, step, sequence?.count ?? 1);
			if (index !== changes.at(-1)?.index) changes.push({ time: (key.time || 0) + (step && step * key.delay), index });
		}
	}
	return changes;
}

/** The attachments that a deform timeline moves: its own, and the links that inherit from that. */
function deformedBy(rig: Rig, timeline: Timeline): AttachmentAddress[] {
	const address = attachmentAddressOf(timeline);
	const keyed = address && attachmentAt(rig, address);
	return keyed ? [keyed, ...heirsOf(rig, keyed)].map(addressOf) : [];
}
