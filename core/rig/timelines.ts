import { placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import type { TimelineKind, ValueType } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { AttachmentAddress } from "../protocol/subject";
import type { FormatVersion } from "../protocol/version";
import type { Rig } from "./rig";

/** All that is known of a timeline without reading its keys. */
export interface TimelineHead {
	readonly kind: TimelineKind;
	/** The list of keys. */
	readonly node: JsonNode;
	/** The member of the animation that it is under: "bones", "attachments". */
	readonly group: string;
	/** The names between the group and the timeline: a bone, a slot, a constraint; or a skin, a slot and a key. */
	readonly target: readonly string[];
}

export interface Timeline extends TimelineHead {
	readonly keys: readonly Key[];
}

export interface Key {
	readonly node: JsonNode;
	readonly index: number;
	/** Seconds, as written: 0 when absent, and NaN when it or the key is of the wrong type. */
	readonly time: number;
	/** Null counts as absent. */
	readonly curve: JsonNode | undefined;
}

/** Those of an animation, or of a part of one, in the order of the text. They are not kept: a large rig has a million keys. */
export function timelinesOf(rig: Rig, whole: { readonly node: JsonNode }): Timeline[] {
	return timelineHeadsOf(rig, whole).map(withKeysRead);
}

export function timelineHeadsOf({ version }: Rig, { node: whole }: { readonly node: JsonNode }): TimelineHead[] {
	const timelines: TimelineHead[] = [];
	const start = ancestry(whole)
		.slice(GROUP_DEPTH)
		.reduce<Whereabouts | undefined>((at, step) => at && stepInto(at, step, version), IN_ANIMATION);
	if (start) gatherTimelines(whole, start, version, timelines);
	return timelines;
}

/** The timeline that `node` is, or is inside. It reads every key, so what runs for each problem takes only the head. */
export function timelineAround(rig: Pick<Rig, "version">, node: JsonNode): Timeline | undefined {
	const head = timelineHeadAround(rig, node);
	return head && withKeysRead(head);
}

export function withKeysRead({ kind, node, group, target }: TimelineHead): Timeline {
	return { kind, node, group, target, keys: node.mapItems(readKey) };
}

export function timelineHeadAround({ version }: Pick<Rig, "version">, node: JsonNode): TimelineHead | undefined {
	const [section, animation, ...line] = ancestry(node);
	let at = section?.name === "animations" && typeof animation?.key === "string" ? IN_ANIMATION : undefined;
	for (const step of line) {
		at = at && stepInto(at, step, version);
		if (at?.type.kind === "list" && at.type.timeline && step.kind === "array")
			return headOf(step, at.type.timeline, at);
	}
	return undefined;
}

/** The key of a timeline that `node` is, or is inside. */
export function keyAround(timeline: TimelineHead, node: JsonNode): Key | undefined {
	const item = ancestry(node).find(({ parent }) => timeline.node.is(parent));
	return item && readKey(item, Number(item.key));
}

/** The nodes from a member of the root down to `node`. */
export function ancestry(node: JsonNode): JsonNode[] {
	const line: JsonNode[] = [];
	for (let step = node; step.parent; step = step.parent) line.push(step);
	return line.reverse();
}

/** Whether there is an array around it. In an animation, it is then a key or inside one. */
export function isInList({ parent }: JsonNode): boolean {
	return parent !== undefined && (parent.kind === "array" || isInList(parent));
}

/** For a deform or a sequence timeline. */
export function attachmentAddressOf({ target: [skin, slot, key] }: TimelineHead): AttachmentAddress | undefined {
	return skin !== undefined && slot !== undefined && key !== undefined ? { skin, slot, key } : undefined;
}

/** For people: "hip rotate", "cloth / flag deform". */
export function labelOf({ kind, target, group }: TimelineHead): string {
	const owner = (target.length > 1 ? target.slice(1) : target).join(" / ");
	const sharesName = group === "path" || group === "physics" || group === "slider";
	return [owner, sharesName ? group : "", kind.name].filter(Boolean).join(" ");
}

/** The time of the last key of any timeline. */
export function durationOf(timelines: readonly Timeline[]): number {
	return timelines.reduce((longest, timeline) => Math.max(longest, endOf(timeline)), 0);
}

/** The time of its last key. */
export function endOf({ keys }: Timeline): number {
	return keys.at(-1)?.time || 0;
}

/** In an ancestry: `animations`, the animation, then the group. */
const GROUP_DEPTH = 2;

/** What the way down from an animation to a node has told so far. */
interface Whereabouts {
	readonly type: ValueType;
	readonly group: string | undefined;
	readonly target: readonly string[];
}

const IN_ANIMATION: Whereabouts = { type: ANIMATION, group: undefined, target: [] };

function gatherTimelines(node: JsonNode, at: Whereabouts, version: FormatVersion, timelines: TimelineHead[]): void {
	if (at.type.kind === "list" && at.type.timeline) {
		if (node.kind === "array") timelines.push(headOf(node, at.type.timeline, at));
		return;
	}
	for (const child of node.children()) {
		const inner = stepInto(at, child, version);
		if (inner) gatherTimelines(child, inner, version, timelines);
	}
}

function stepInto(
	{ type, group, target }: Whereabouts,
	child: JsonNode,
	version: FormatVersion,
): Whereabouts | undefined {
	const place = placeInside(type, child, version);
	if (!place) return undefined;
	// Most targets are one name, and a spread takes room for 17.
	const named = !place.name ? target : target.length === 0 ? [child.name] : [...target, child.name];
	return { type: place.type, group: group ?? child.name, target: named };
}

function headOf(node: JsonNode, kind: TimelineKind, { group = "", target }: Whereabouts): TimelineHead {
	return { kind, node, group, target };
}

export function readKey(node: JsonNode, index: number): Key {
	const time = node.numberOr("time", node.kind === "object" && !node.damaged ? 0 : Number.NaN);
	const curve = node.member("curve");
	return { node, index, time, curve: curve?.kind === "null" ? undefined : curve };
}
