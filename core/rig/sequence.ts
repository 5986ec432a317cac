import { mapped } from "../base/mapped";
import { SEQUENCE_MODES } from "../format/table/animation";
import type { JsonNode } from "../json/json-node";
import { attachmentAt, hasImage } from "./attachments";
import type { Attachment, Rig } from "./rig";
import { attachmentAddressOf, type Key, type Timeline } from "./timelines";

export type SequenceMode = (typeof SEQUENCE_MODES)[number];

/** An attachment's `sequence`. */
export interface Sequence {
	readonly count: number;
	readonly start: number;
	readonly digits: number;
	readonly setup: number;
}

export interface SequenceTimeline {
	readonly timeline: Timeline;
	readonly attachment: Attachment | undefined;
	readonly sequence: Sequence | undefined;
	readonly keys: readonly SequenceKey[];
}

export interface SequenceKey extends Key {
	/** An unknown mode holds, as it does in the runtimes. */
	readonly mode: SequenceMode;
	/** The key's `index`. */
	readonly firstFrame: number;
	/** The delay in force, its own or inherited. NaN when that is not a number. */
	readonly delay: number;
	/** Where that delay is written: in this key, in an earlier one, or nowhere. */
	readonly delayNode: JsonNode | undefined;
}

export const MAX_SEQUENCE_FRAMES = 10_000;
export const MAX_SEQUENCE_DIGITS = 32;

/** Nothing when the attachment has none, or one that no runtime could use. */
export function sequenceOf(attachment: Attachment): Sequence | undefined {
	const node = hasImage(attachment) ? attachment.node.member("sequence") : undefined;
	if (!node) return undefined;
	const read = (name: string, absent: number): number => {
		const member = node.member(name);
		return member ? (member.number ?? Number.NaN) : absent;
	};
	const sequence = {
		count: read("count", 0),
		start: read("start", 1),
		digits: read("digits", 0),
		setup: read("setup", 0),
	};
	const withinLimits =
		sequence.count >= 1 && sequence.count <= MAX_SEQUENCE_FRAMES && sequence.digits <= MAX_SEQUENCE_DIGITS;
	return withinLimits && Number.isInteger(sequence.count) && Number.isInteger(sequence.start) ? sequence : undefined;
}

export function readSequenceTimeline(rig: Rig, timeline: Timeline): SequenceTimeline {
	const address = attachmentAddressOf(timeline);
	const attachment = address && attachmentAt(rig, address);
	let delayNode: JsonNode | undefined;
	// V8 takes microseconds to spread an object and then add to it.
	const keys = mapped(timeline.keys, ({ node, index, time, curve }): SequenceKey => {
		delayNode = node.member("delay") ?? delayNode;
		const mode = node.member("mode")?.string;
		return {
			node,
			index,
			time,
			curve,
			mode: SEQUENCE_MODES.find((known) => known === mode) ?? "hold",
			firstFrame: node.member("index")?.number ?? 0,
			delay: delayNode ? (delayNode.number ?? Number.NaN) : 0,
			delayNode,
		};
	});
	return { timeline, attachment, sequence: attachment && sequenceOf(attachment), keys };
}

/** The frame that shows once a key's delay has passed `steps` times. */
export function frameAfter(
	{ mode, firstFrame }: Pick<SequenceKey, "mode" | "firstFrame">,
	steps: number,
	count: number,
): number {
	const last = count - 1;
	const position = Math.max(Math.trunc(firstFrame), 0) + steps;
	let forward = Math.min(position, last);
	if (mode.startsWith("loop")) forward = position % count;
	if (mode.startsWith("pingpong") && last > 0) forward = last - Math.abs((position % (2 * last)) - last);
	return mode.endsWith("Reverse") ? last - forward : forward;
}
