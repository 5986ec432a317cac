import { memoised } from "../../base/memoised";
import { rounded } from "../../base/numbers";
import { capitalised, quote } from "../../base/wording";
import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import type { Playhead } from "../../protocol/picture-intents";
import { BAKE_DEFORM, BLEND_DEFORM } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import type { AttachmentAddress } from "../../protocol/subject";
import { TRAITS } from "../../protocol/version";
import { attachmentAt, describeAttachment } from "../../rig/attachments";
import { type DeformKey, displacementsOf, readDeform } from "../../rig/deform";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import type { Timeline } from "../../rig/timelines";
import { layoutOf, type VertexLayout } from "../../rig/vertices";
import { brokenAt } from "../broken-at";
import { trimmedRun } from "../mesh/deform-keys";
import { noSuchAttachment } from "../names";
import { defineRefactoring } from "../refactoring";
import { progressOf, segmentAt, withKeyAt } from "./key-list";
import { type OpenTimeline, openTimeline, openTimelineAt } from "./open-timeline";

export const bakeDeform = defineRefactoring({
	kind: "bakeDeform",
	title: "Bake Deform",
	summary: "Keys the shape that an attachment has at a time.",
	schema: BAKE_DEFORM,
	plan: planBake,
});

function planBake(rig: Rig, { at, attachment }: FieldsOf<typeof BAKE_DEFORM>): IntentResult {
	const deform = openDeform(rig, at, attachment);
	if ("refusal" in deform) return deform;
	const edits = keyShape(deform, at.time, shapeAt(deform, at.time));
	return { title: `Bake the shape of ${quote(attachment.key)}`, edits, sideEffects: [] };
}

export const blendDeform = defineRefactoring({
	kind: "blendDeform",
	title: "Blend Deform Keys",
	summary: "Keys a shape between those of two deform keys.",
	schema: BLEND_DEFORM,
	plan: planBlend,
});

function planBlend(rig: Rig, intent: FieldsOf<typeof BLEND_DEFORM>): IntentResult {
	const open = openTimeline(rig, intent.timeline);
	if ("refusal" in open) return open;
	const { keys, layout } = readDeform(rig, open.timeline);
	const [from, to] = [keys[intent.from], keys[intent.to]];
	if (open.kind.name !== "deform" || !layout || !from || !to) return { refusal: "A blend takes two deform keys." };
	const shape = blended(displacementsOf(from, layout), displacementsOf(to, layout), intent.share);
	return {
		title: "Blend two deform keys",
		edits: keyShape({ open, layout, keys }, intent.time, shape),
		sideEffects: [],
	};
}

interface OpenDeform {
	readonly open: OpenTimeline;
	readonly layout: VertexLayout;
	readonly keys: readonly DeformKey[];
}

/** The deform timeline that moves an attachment: its own, or its source's when it is a link that inherits. */
export function openDeform(
	rig: Rig,
	at: Playhead,
	address: AttachmentAddress,
): (OpenDeform & { readonly owner: Attachment }) | Refusal {
	const shown = attachmentAt(rig, address);
	if (!shown) return noSuchAttachment(address);
	const [owner, layout, link] = [geometryOwner(rig, shown), layoutOf(rig, shown), linkOf(rig, shown)];
	const broken = brokenAt(rig, [shown.node, owner?.node]);
	if (broken) return broken;
	if (!owner || !layout) return { refusal: `${capitalised(describeAttachment(shown))} has no vertices to deform.` };
	const { skin, slot, key } = link?.inherits ? link.address : address;
	const path = TRAITS.deformUnderAttachments[rig.version]
		? ["attachments", skin, slot, key, "deform"]
		: ["deform", skin, slot, key];
	const open = openTimelineAt(rig, at, path);
	if ("refusal" in open) return open;
	return { open, owner, layout, keys: open.timeline ? keysOf(open.timeline, rig) : [] };
}

/** Each step of a drag opens the same timeline. */
const keysOf = memoised((timeline: Timeline, rig: Rig) => readDeform(rig, timeline).keys);

/** The displacements that the timeline gives at a time. */
export function shapeAt({ open, layout, keys }: OpenDeform, time: number): number[] {
	const { key, next, share } = segmentAt(open, time);
	const [from, to] = [keys[key?.origin?.index ?? -1], keys[next?.origin?.index ?? -1]];
	if (!key || !from) return new Array<number>(layout.deformLength).fill(0);
	const shape = displacementsOf(from, layout);
	return to ? blended(shape, displacementsOf(to, layout), progressOf(key, share)) : shape;
}

export function keyShape({ open, layout }: OpenDeform, time: number, shape: readonly number[]): TextEdit[] {
	return open.write(withKeyAt(open, time, { values: [], changes: trimmedRun(shape, layout.vertexCount) }));
}

const BLEND_DECIMALS = 4;

function blended(from: readonly number[], to: readonly number[], share: number): number[] {
	if (share === 0 || share === 1) return [...(share === 0 ? from : to)];
	return from.map((start, index) => {
		const change = (to[index] ?? 0) - start;
		return change === 0 ? start : rounded(start + change * share, BLEND_DECIMALS);
	});
}
