import { memoised } from "../../base/memoised";
import { ANIMATION } from "../../format/table/animation";
import type { TimelineKind, ValueType } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import type { Refusal } from "../../protocol/intents";
import type { Playhead } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { type Timeline, timelineAround } from "../../rig/timelines";
import { brokenAt } from "../broken-at";
import { noSuch } from "../names";
import { patchMembers } from "../patch-json";
import { type KeyList, type ListedKey, listKeys } from "./key-list";
import { keysAsValues, writeKeys } from "./write-keys";

/** A timeline to be edited, which has no errors. */
export interface OpenTimeline extends KeyList {
	/** Undefined until it has been written. */
	readonly timeline: Timeline | undefined;
	write(keys: readonly ListedKey[]): TextEdit[];
}

/** The timeline that a pointer leads to, or into. */
export function openTimeline(rig: Rig, pointer: string): Opened {
	const opened = openedIn(rig);
	const known = opened.get(pointer) ?? readForEditing(rig, pointer);
	if (opened.size < MOST_KEPT) opened.set(pointer, known);
	return known;
}

type Opened = (OpenTimeline & { readonly timeline: Timeline }) | Refusal;

/** Each step of a drag opens the same few timelines of the same rig. */
const openedIn = memoised((_: Rig) => new Map<string, Opened>());
const MOST_KEPT = 8;

function readForEditing(rig: Rig, pointer: string): Opened {
	const node = rig.json.resolve(pointer);
	const timeline = node && timelineAround(rig, node);
	if (!timeline) return { refusal: `There is no key or timeline at ${pointer}.` };
	const list = listKeys(timeline.kind, rig.version, timeline.keys);
	return (
		brokenAt(rig, [timeline.node.fullSpan]) ?? {
			...list,
			timeline,
			write: (keys) => writeKeys(timeline.node, list, keys),
		}
	);
}

/** The timeline that these names lead to from the playhead's animation. Writing it makes whatever is missing. */
export function openTimelineAt(rig: Rig, at: Playhead, path: readonly string[]): OpenTimeline | Refusal {
	let node: JsonNode | undefined = rig.animations.get(at.animation)?.node;
	if (!node) return noSuch(rig, "animation", at.animation);
	const missing = [...path];
	for (let inner = node.member(missing[0] ?? ""); inner && missing.length > 0; inner = node.member(missing[0] ?? "")) {
		node = inner;
		missing.shift();
	}
	const [deepest, [name, ...inside]] = [node, missing];
	const kind = kindAt(rig, path);
	if (!kind || deepest.kind !== (name === undefined ? "array" : "object")) {
		return brokenAt(rig, [deepest.fullSpan]) ?? { refusal: `No keys can go in ${deepest.pointer}.` };
	}
	if (name === undefined) return openTimeline(rig, deepest.pointer);
	const list = listKeys(kind, rig.version, []);
	const write = (keys: readonly ListedKey[]): TextEdit[] => {
		const value = inside.reduceRight<JsonValue>((inner, outer) => ({ [outer]: inner }), keysAsValues(list, keys));
		return patchMembers(deepest, { [name]: value });
	};
	return { ...list, timeline: undefined, write };
}

/** The kind of timeline that these names lead to from an animation. */
export function kindAt({ version }: Rig, path: readonly string[]): TimelineKind | undefined {
	const type = path.reduce<ValueType | undefined>((outer, name) => {
		if (outer?.kind === "map") return outer.value;
		return outer?.kind === "object" ? outer.fields[version].get(name)?.type : undefined;
	}, ANIMATION);
	return type?.kind === "list" ? type.timeline : undefined;
}
