import { mapped } from "../base/mapped";
import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import { attachmentAt } from "./attachments";
import type { Attachment, Rig } from "./rig";
import { attachmentAddressOf, type Key, type Timeline } from "./timelines";
import { layoutOf, type VertexLayout, vertexOfDeformNumber } from "./vertices";

export interface DeformTimeline {
	readonly timeline: Timeline;
	readonly attachment: Attachment | undefined;
	/** Undefined when the attachment is unknown, has no vertices, or has ones that cannot be read. */
	readonly layout: VertexLayout | undefined;
	readonly keys: readonly DeformKey[];
}

export interface DeformKey extends Key {
	/** In numbers, not vertices. NaN when it is not a number. */
	readonly offset: number;
	readonly offsetNode: JsonNode | undefined;
	/** The key's `vertices`. */
	readonly run: JsonNode | undefined;
	/** 0 unless the run is an array of numbers. */
	readonly runLength: number;
}

export function readDeform(rig: Rig, timeline: Timeline): DeformTimeline {
	const address = attachmentAddressOf(timeline);
	const attachment = address && attachmentAt(rig, address);
	return {
		timeline,
		attachment,
		layout: attachment && layoutOf(rig, attachment),
		keys: mapped(timeline.keys, timeline.node.keepsItems ? keptDeformKey : readDeformKey),
	};
}

/** A key's run in its place among zeros. What falls outside the array is dropped, as the JavaScript runtimes drop it. */
export function displacementsOf(key: DeformKey, { deformLength }: VertexLayout): number[] {
	const displacements = new Array<number>(deformLength).fill(0);
	if (key.runLength === 0 || !Number.isInteger(key.offset)) return displacements;
	let at = key.offset;
	for (const value of key.run?.numbers() ?? []) {
		if (at >= 0 && at < deformLength) displacements[at] = value;
		at++;
	}
	return displacements;
}

export function verticesMovedBy(key: DeformKey, layout: VertexLayout): number[] {
	const moved = displacementsOf(key, layout).flatMap((value, index) =>
		value === 0 ? [] : [vertexOfDeformNumber(layout, index)],
	);
	return [...new Set(moved)];
}

export function readDeformKey({ node, index, time, curve }: Key): DeformKey {
	const offsetNode = node.member("offset");
	const run = node.member("vertices");
	const offset = offsetNode ? (offsetNode.number ?? Number.NaN) : 0;
	const runLength = run?.isNumberArray && !run.damaged ? run.length : 0;
	return { node, index, time, curve, offset, offsetNode, run, runLength };
}

/** For a long timeline that is being edited, whose other keys stay the same objects. */
const keptDeformKey = memoised(readDeformKey);
