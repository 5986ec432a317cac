import { insertChildren } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import { printInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { readSequenceTimeline } from "../../rig/sequence";
import { tidyTime } from "../../rig/tidy";
import { type Key, type Timeline, timelineAround } from "../../rig/timelines";
import { withoutRemoved } from "../patch-json";
import { type ListedKey, listKeys } from "../picture/key-list";
import { keysAsValues, writeKeys } from "../picture/write-keys";
import { membersOf, type Translated } from "./translate";
import { type Placed, replaced } from "./write-at";

/** A stretch of the source's time, with both ends, and how much later it is in the target. */
export interface TimeSpan {
	readonly from: number;
	readonly to: number;
	readonly shift: number;
}

/** The runtimes hold times as float32, so a time counts as it does there. */
export function isInSpan(time: number, { from, to }: Pick<TimeSpan, "from" | "to">): boolean {
	return Math.fround(from) <= Math.fround(time) && Math.fround(time) <= Math.fround(to);
}

/** Where timelines go in an animation. Each replaces the one that is there; or with a span, only the keys in that. */
export function placeKeys(rig: Rig, timelines: readonly Translated[], span: TimeSpan | undefined): Placed[] {
	const placed = timelines.map((it) => ({ ...(span ? spliced(rig, it, span) : whole(it)), translated: it }));
	const isFolder = ({ translated }: Folder): boolean => translated.timeline.kind.name === "drawOrderFolder";
	const folders = placed.filter(isFolder);
	const others = placed
		.filter((it) => !isFolder(it))
		.map(({ translated, ...content }) => ({ path: pathOf(translated), ...content }));
	return folders.length > 0 ? [...others, placeFolders(folders)] : others;
}

/** The names from the animation down to the timeline. */
export function pathOf({ timeline: { node, group }, target }: Translated): string[] {
	return [group, ...target, ...node.path.slice(3 + target.length).map(String)];
}

type Content = Omit<Placed, "path">;
type Folder = Content & { readonly translated: Translated };

function whole({ keys }: Translated): Content {
	return { value: () => keys.map((key) => withoutRemoved(membersOf(key), [])) };
}

/** Each curve keeps its ease, also where it now leads to another key. */
function spliced(rig: Rig, { timeline, keys }: Translated, span: TimeSpan): Content {
	const moved = (time: number): number => (span.shift === 0 ? time : tidyTime(Math.max(time + span.shift, 0)));
	const listArriving = (): ListedKey[] => {
		const source = listKeys(timeline.kind, rig.version, timeline.keys).keys;
		return keys.flatMap((translated) => {
			const { time, curve, c2, c3, c4, ...changes } = membersOf(translated);
			const listed = source[translated.key.index];
			return listed ? [{ values: listed.values, curve: listed.curve, time: moved(listed.time), changes }] : [];
		});
	};
	const delayAt = (of: Timeline, key: Key | undefined): number =>
		(of.kind.name === "sequence" && key && readSequenceTimeline(rig, of).keys[key.index]?.delay) || 0;
	const [firstDelay, lastDelay] = [delayAt(timeline, keys[0]?.key), delayAt(timeline, keys.at(-1)?.key)];
	const over = (node: JsonNode): TextEdit[] => {
		const there = timelineAround(rig, node);
		if (!there) return [];
		const [list, arriving] = [listKeys(there.kind, rig.version, there.keys), listArriving()];
		const taken = {
			from: moved(span.from),
			to: Number.isFinite(span.to) ? moved(span.to) : (arriving.at(-1)?.time ?? 0),
		};
		const kept = list.keys.filter(({ time }) => !isInSpan(time, taken));
		const [before, after] = [
			kept.filter(({ time }) => time < taken.from),
			kept.filter(({ time }) => time > taken.from),
		];
		return writeKeys(node, list, [
			...before,
			...startingWithDelay(arriving, firstDelay, delayAt(there, before.at(-1)?.origin)),
			...startingWithDelay(after, delayAt(there, after[0]?.origin), lastDelay),
		]);
	};
	const empty = listKeys(timeline.kind, rig.version, []);
	return { value: () => keysAsValues(empty, startingWithDelay(listArriving(), firstDelay, 0)), over };
}

/** A sequence key without a delay takes that of the key before, which a splice changes. */
function startingWithDelay(keys: readonly ListedKey[], delay: number, inherited: number): readonly ListedKey[] {
	const [first] = keys;
	return first && delay !== inherited ? keys.with(0, { ...first, changes: { ...first.changes, delay } }) : keys;
}

/** Folders have no names, so one is known by its slots. */
function placeFolders(folders: readonly Folder[]): Placed {
	const written = ({ translated, value }: Folder): JsonValue => ({ slots: translated.target, keys: value() });
	const over = (list: JsonNode): TextEdit[] => {
		const bySlots = new Map(
			list.items().map((it) => [
				JSON.stringify(
					it
						.member("slots")
						?.items()
						.map(({ string }) => string),
				),
				it.member("keys"),
			]),
		);
		const added: string[] = [];
		const edits = folders.flatMap((folder) => {
			const keys = bySlots.get(JSON.stringify(folder.translated.target));
			if (keys) return folder.over?.(keys) ?? replaced(keys, folder.value());
			added.push(printInside(list, written(folder)));
			return [];
		});
		return added.length > 0 ? [...edits, insertChildren(list, added)] : edits;
	};
	return { path: ["drawOrderFolder"], value: () => folders.map(written), over };
}
