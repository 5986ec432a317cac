import { type Place, placeInside } from "../format/place-of";
import { ANIMATION } from "../format/table/animation";
import { SKELETON } from "../format/table/skeleton";
import type { TimelineKind, ValueType } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { AttachmentAddress } from "../protocol/subject";
import type { Animation, Rig } from "./rig";

export interface Timeline {
	readonly kind: TimelineKind;
	/** The list of keys. */
	readonly node: JsonNode;
	/** The member of the animation that it is under: "bones", "attachments". */
	readonly group: string;
	/** The names between the group and the timeline: a bone, a slot, a constraint; or a skin, a slot and a key. */
	readonly target: readonly string[];
	readonly keys: readonly Key[];
}

export interface Key {
	readonly node: JsonNode;
	readonly index: number;
	/** Seconds, as written: 0 when absent, and NaN when it or the key is of the wrong type. */
	readonly time: number;
	readonly timeNode: JsonNode | undefined;
	/** Null counts as absent. */
	readonly curve: JsonNode | undefined;
}

/** In the order of the text. They are not kept, since a large rig has a million keys. */
export function timelinesOf(rig: Rig, animation: Animation): Timeline[] {
	const timelines: Timeline[] = [];
	const gather = (node: JsonNode, type: ValueType, group: string | undefined, target: readonly string[]): void => {
		if (type.kind === "list" && type.timeline) {
			if (node.kind === "array") timelines.push(readTimeline(node, type.timeline, group ?? "", target));
			return;
		}
		for (const child of node.children()) {
			const place = placeInside(type, child, rig.version);
			if (place) gather(child, place.type, group ?? child.name, place.name ? [...target, child.name] : target);
		}
	};
	gather(animation.node, ANIMATION, undefined, []);
	return timelines;
}

/** The timeline that `node` is, or is inside. */
export function timelineAround(rig: Rig, node: JsonNode): Timeline | undefined {
	const target: string[] = [];
	let type: ValueType = SKELETON;
	const line = ancestry(node);
	for (const [depth, step] of line.entries()) {
		const place: Place | undefined = placeInside(type, step, rig.version);
		if (!place) return undefined;
		type = place.type;
		if (place.name && depth > GROUP_DEPTH) target.push(step.name);
		if (type.kind === "list" && type.timeline && step.kind === "array") {
			return readTimeline(step, type.timeline, line[GROUP_DEPTH]?.name ?? "", target);
		}
	}
	return undefined;
}

/** The nodes from a member of the root down to `node`. */
export function ancestry(node: JsonNode): JsonNode[] {
	const line: JsonNode[] = [];
	for (let step = node; step.parent; step = step.parent) line.push(step);
	return line.reverse();
}

/** For a deform or a sequence timeline. */
export function attachmentAddressOf({ target: [skin, slot, key] }: Timeline): AttachmentAddress | undefined {
	return skin !== undefined && slot !== undefined && key !== undefined ? { skin, slot, key } : undefined;
}

/** For people: "hip rotate", "cloth / flag deform". */
export function labelOf({ kind, target, group }: Timeline): string {
	const owner = (target.length > 1 ? target.slice(1) : target).join(" / ");
	const sharesName = group === "path" || group === "physics" || group === "slider";
	return [owner, sharesName ? group : "", kind.name].filter(Boolean).join(" ");
}

/** The time of the last key of any timeline. */
export function durationOf(timelines: readonly Timeline[]): number {
	return timelines.reduce((longest, { keys }) => Math.max(longest, keys.at(-1)?.time || 0), 0);
}

/** In an ancestry: `animations`, the animation, then the group. */
const GROUP_DEPTH = 2;

function readTimeline(node: JsonNode, kind: TimelineKind, group: string, target: readonly string[]): Timeline {
	return { kind, node, group, target, keys: node.items().map(readKey) };
}

function readKey(node: JsonNode, index: number): Key {
	const timeNode = node.member("time");
	const curve = node.member("curve");
	const time = timeNode ? timeNode.number : node.kind === "object" && !node.damaged ? 0 : undefined;
	return { node, index, time: time ?? Number.NaN, timeNode, curve: curve?.kind === "null" ? undefined : curve };
}
