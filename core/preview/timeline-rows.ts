import { groupBy } from "../base/group-by";
import { JsonNode, pointerOf } from "../json/json-node";
import type { TimelineRow } from "../protocol/scene";
import type { AttachmentAddress } from "../protocol/subject";
import { addressOf, attachmentAt } from "../rig/attachments";
import { heirsOf } from "../rig/links";
import { describeTimeline } from "../rig/locate";
import { perSetup } from "../rig/per-setup";
import type { Animation, Attachment, Rig } from "../rig/rig";
import { frameAfter, readSequenceTimeline, type SequenceTimeline } from "../rig/sequence";
import { attachmentAddressOf, durationOf, isInList, type Timeline, timelinesOf } from "../rig/timelines";
import { isWorthTelling } from "../rules/check-rig";
import { type Finding, severityOf } from "../rules/finding";
import { searchAmong, startingIn } from "../rules/search-findings";

/** The rows of a part are the same objects for as long as its text and its faults stay the same. */
export function timelineRows(rig: Rig, animation: Animation, findings: readonly Finding[]): TimelineRow[] {
	const faults = findings.filter((finding) => severityOf(finding) !== "hint" && isWorthTelling(finding, rig));
	const faultsInside = insideOf(faults, rig);
	const parts = (animation.parts ?? [animation]).map(({ node }) => rowsOfPart(rig, node, faultsInside(node)));
	const duration = parts.reduce((longest, { end }) => Math.max(longest, end), 0);
	// A fault in a key breaks no row.
	const faulted = new Set(
		faults.flatMap(({ verdict: { at } }) => (at instanceof JsonNode && !isInList(at) ? pointerOf(at) : [])),
	);
	const depth = faulted.size > 0 ? animation.node.pointer.length : Number.POSITIVE_INFINITY;
	const isBroken = (pointer: string): boolean =>
		pointer.length > depth && (faulted.has(pointer) || isBroken(pointer.slice(0, pointer.lastIndexOf("/"))));
	const all: TimelineRow[] = [];
	for (const { rows } of parts) {
		for (const { row, sequence } of rows) {
			const whole = sequence ? { ...row, frames: frameChanges(readSequenceTimeline(rig, sequence), duration) } : row;
			all.push(isBroken(row.pointer) ? { ...whole, broken: true } : whole);
		}
	}
	return all;
}

function insideOf(faults: readonly Finding[], { json }: Rig): (part: JsonNode) => Finding[] {
	// During a drag, the edited parts have a text of their own.
	const bySource = groupBy(
		faults.toSorted((one, other) => one.start - other.start),
		({ verdict: { at } }) => (at instanceof JsonNode ? at : json).source,
	);
	return ({ source, start, end }) => startingIn(bySource.get(source) ?? [], { start: start + 1, end });
}

/** What can be told of a part without the rest of its animation. */
interface PartRows {
	/** Where in the part its faults start. */
	readonly faults: string;
	/** Only if it has deform keys, whose rows name the meshes that are linked to theirs. */
	readonly upsetPremises: Rig["upsetPremises"] | undefined;
	/** The time of its last key. */
	readonly end: number;
	readonly rows: readonly { readonly row: TimelineRow; readonly sequence: Timeline | undefined }[];
}

/** A part keeps its node until it, or the rig's outline, is edited. */
const keptRows = new WeakMap<JsonNode, PartRows>();

function rowsOfPart(rig: Rig, node: JsonNode, inside: readonly Finding[]): PartRows {
	const faults = inside.map(({ start }) => start - node.start).join();
	const kept = keptRows.get(node);
	if (kept?.faults === faults && (kept.upsetPremises ?? rig.upsetPremises) === rig.upsetPremises) return kept;
	const faultIn = searchAmong(inside);
	const timelines = timelinesOf(rig, { node });
	const rows = timelines.map((timeline) => ({
		// A spread would give each row a shape of its own, which takes more memory than the row.
		row: Object.assign(describeTimeline(timeline), {
			problemKeys: faults ? timeline.keys.filter((key) => faultIn(key.node)).map(({ index }) => index) : [],
			broken: false,
			...(timeline.kind.name === "deform" && { deforms: deformedBy(rig, timeline) }),
		}),
		sequence: timeline.kind.name === "sequence" ? timeline : undefined,
	}));
	const upsetPremises = rows.some(({ row }) => row.deforms) ? rig.upsetPremises : undefined;
	const made = { faults, upsetPremises, end: durationOf(timelines), rows };
	keptRows.set(node, made);
	return made;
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
function deformedBy(rig: Rig, timeline: Timeline): readonly AttachmentAddress[] {
	const address = attachmentAddressOf(timeline);
	const keyed = address && attachmentAt(rig, address);
	return keyed ? withHeirs(keyed, rig) : [];
}

/** In a wardrobe it is long, and the rows of every animation share it. */
const withHeirs = perSetup((keyed: Attachment, rig: Rig) => [keyed, ...heirsOf(rig, keyed)].map(addressOf));
