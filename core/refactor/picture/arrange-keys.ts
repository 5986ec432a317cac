import { groupBy } from "../../base/group-by";
import { counted } from "../../base/wording";
import { removeChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { FieldsOf } from "../../protocol/intent-fields";
import type { IntentResult, Refusal } from "../../protocol/intents";
import { DELETE_KEYS, MOVE_KEYS } from "../../protocol/picture-intents";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { readSequenceTimeline } from "../../rig/sequence";
import { ancestry, type Timeline } from "../../rig/timelines";
import { defineRefactoring } from "../refactoring";
import type { ListedKey } from "./key-list";
import { type OpenTimeline, openTimeline } from "./open-timeline";

export const moveKeys = defineRefactoring({
	kind: "moveKeys",
	title: "Move Keys",
	summary: "Moves or copies keys in time. A key replaces one that it lands on, except among events.",
	schema: MOVE_KEYS,
	plan: planMove,
});

function planMove(rig: Rig, { moves, copy }: FieldsOf<typeof MOVE_KEYS>): IntentResult {
	const groups = byTimeline(rig, moves);
	if ("refusal" in groups) return groups;
	const edits = groups.flatMap(({ open, chosen }) => {
		const arriving = open.keys.flatMap((key, index) => {
			const time = chosen.get(index)?.time;
			return time === undefined ? [] : [{ ...key, time }];
		});
		const taken = new Set(open.kind.name === "events" ? [] : arriving.map(({ time }) => Math.fround(time)));
		const others = open.keys.filter(({ time }, index) => (copy || !chosen.has(index)) && !taken.has(Math.fround(time)));
		const keys = [...others, ...arriving].sort((one, other) => one.time - other.time);
		return open.write(withDelaysKept(rig, open.timeline, keys));
	});
	return { title: `${copy ? "Copy" : "Move"} ${counted(moves.length, "key")}`, edits, sideEffects: [] };
}

export const deleteKeys = defineRefactoring({
	kind: "deleteKeys",
	title: "Delete Keys",
	summary: "Deletes keys. A timeline goes with its last key.",
	schema: DELETE_KEYS,
	plan: planDelete,
});

function planDelete(rig: Rig, intent: FieldsOf<typeof DELETE_KEYS>): IntentResult {
	const groups = byTimeline(
		rig,
		intent.keys.map((key) => ({ key })),
	);
	if ("refusal" in groups) return groups;
	const emptied: JsonNode[] = [];
	const edits = groups.flatMap(({ open, chosen }): TextEdit[] => {
		const keys = open.keys.filter((_, index) => !chosen.has(index));
		if (keys.length > 0) return open.write(withDelaysKept(rig, open.timeline, keys));
		const { node } = open.timeline;
		emptied.push(open.kind.name === "drawOrderFolder" ? (node.parent ?? node) : node);
		return [];
	});
	const title = `Delete ${counted(intent.keys.length, "key")}`;
	return { title, edits: [...edits, ...removeChildren(withEmptiedParents(emptied))], sideEffects: [] };
}

interface Group<Choice> {
	readonly open: OpenTimeline & { readonly timeline: Timeline };
	/** By the index of the key. */
	readonly chosen: Map<number, Choice>;
}

function byTimeline<Choice extends { readonly key: string }>(
	rig: Rig,
	choices: readonly Choice[],
): Group<Choice>[] | Refusal {
	const groups = new Map<string, Group<Choice>>();
	for (const choice of choices) {
		const [, pointer = "", index = ""] = /^(.*)\/(\d+)$/s.exec(choice.key) ?? [];
		const open = groups.get(pointer)?.open ?? openTimeline(rig, pointer);
		if ("refusal" in open) return open;
		const isKey = open.timeline.node.pointer === pointer && Number(index) < open.keys.length;
		if (!isKey) return { refusal: `There is no key at ${choice.key}.` };
		groups.set(pointer, { open, chosen: (groups.get(pointer)?.chosen ?? new Map()).set(Number(index), choice) });
	}
	return [...groups.values()];
}

/** A sequence key without a delay takes that of the key before, so one that would now take another writes its own. */
function withDelaysKept(rig: Rig, timeline: Timeline, keys: readonly ListedKey[]): readonly ListedKey[] {
	if (timeline.kind.name !== "sequence") return keys;
	const written = readSequenceTimeline(rig, timeline).keys;
	let inherited = 0;
	return keys.map((key) => {
		const was = written[key.origin?.index ?? -1];
		if (!was || was.delay === inherited || (was.mode === "hold" && !was.node.member("delay"))) return key;
		inherited = was.delay;
		return { ...key, changes: { delay: was.delay } };
	});
}

/** In an ancestry, `animations` and the animation, which stay however empty they are. */
const KEPT_DEPTH = 2;

function withEmptiedParents(removed: readonly JsonNode[]): readonly JsonNode[] {
	let isLifted = false;
	const lifted = [...groupBy(removed, ({ parent }) => parent?.start).values()].flatMap((siblings) => {
		const { parent } = siblings[0];
		if (!parent || ancestry(parent).length <= KEPT_DEPTH || parent.children(true).length > siblings.length)
			return siblings;
		isLifted = true;
		return parent;
	});
	return isLifted ? withEmptiedParents(lifted) : removed;
}
