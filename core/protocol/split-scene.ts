import { groupBy } from "../base/group-by";
import type { Scene, SceneAnimation, TimelineRow } from "./scene";

/** A scene whose long animations are in pieces, so that it can travel as a difference from an earlier one. */
export interface SplitScene extends Omit<Scene, "animations"> {
	/** No two scenes with different content have the same. */
	readonly id: string;
	readonly animations: readonly SplitAnimation[];
}

export interface SplitAnimation extends Omit<SceneAnimation, "json"> {
	readonly pieces: readonly Piece[];
	/** None unless they were asked for. */
	readonly timelines: readonly TimelineRow[];
}

/** A value in an animation. Neighbours with one pointer are arrays, which together make one list of keys. */
export interface Piece {
	/** From the animation, so "" is all of it. */
	readonly pointer: string;
	readonly json: string;
}

export interface SceneDifference extends Omit<SplitScene, "setup" | "animations"> {
	/** The id of the scene that it starts from. Without one, it holds everything. */
	readonly since?: string;
	/** Absent when it is the same. */
	readonly setup?: string;
	readonly animations: readonly (Omit<SplitAnimation, "pieces" | "timelines"> & {
		readonly pieces: ListDifference<Piece>;
		readonly timelines: ListDifference<TimelineRow>;
	})[];
}

/** Each entry is a new item, or the start and the end of a run of the earlier list. */
export type ListDifference<Item> = readonly (Item | Run)[];
type Run = [start: number, end: number];

export function differenceBetween(earlier: SplitScene | undefined, scene: SplitScene): SceneDifference {
	const { setup, animations, ...rest } = scene;
	const before = animationsOf(earlier);
	return {
		...rest,
		since: earlier?.id,
		...(setup !== earlier?.setup && { setup }),
		animations: animations.map(({ name, pieces, timelines, ...other }) => ({
			...other,
			name,
			pieces: listDifference(before.get(name)?.pieces, pieces, (one, other) => one.json === other.json),
			timelines: listDifference(before.get(name)?.timelines, timelines, isSameRow),
		})),
	};
}

/** What is the same keeps its identity. Throws when the difference starts from another scene than `held`. */
export function applyDifference(held: SplitScene | undefined, difference: SceneDifference): SplitScene {
	const { since, setup, animations, ...rest } = difference;
	if (since !== undefined && since !== held?.id) throw new Error("The change is to another scene than this one.");
	const before = animationsOf(held);
	return {
		...rest,
		setup: setup ?? held?.setup ?? "",
		animations: animations.map(({ name, pieces, timelines, ...other }) => ({
			...other,
			name,
			pieces: listAfter(before.get(name)?.pieces, pieces),
			timelines: listAfter(before.get(name)?.timelines, timelines),
		})),
	};
}

function animationsOf(scene: SplitScene | undefined): ReadonlyMap<string, SplitAnimation> {
	return new Map(scene?.animations.map((animation) => [animation.name, animation]));
}

function listDifference<Item extends { readonly pointer: string }>(
	earlier: readonly Item[] | undefined = [],
	items: readonly Item[],
	isSame: (one: Item, other: Item) => boolean,
): ListDifference<Item> {
	const entries: (Item | Run)[] = [];
	let places: ReadonlyMap<string, readonly number[]> | undefined;
	let next = 0;
	for (const [place, item] of items.entries()) {
		const isAt = (index: number): boolean => {
			const old = earlier[index];
			return old === item || (old?.pointer === item.pointer && isSame(old, item));
		};
		let index: number | undefined = next;
		if (!isAt(next)) {
			// An item that was only changed in its place is not looked for elsewhere.
			if (earlier[next + 1] !== items[place + 1]) places ??= groupBy(earlier.keys(), (at) => earlier[at]?.pointer);
			index = places?.get(item.pointer)?.find((at) => at !== next && isAt(at));
		}
		const last = entries.at(-1);
		if (index === undefined) entries.push(item);
		else if (Array.isArray(last) && last[1] === index) last[1]++;
		else entries.push([index, index + 1]);
		next = (index ?? next) + 1;
	}
	return entries;
}

function listAfter<Item>(earlier: readonly Item[] | undefined = [], difference: ListDifference<Item>): readonly Item[] {
	const [first] = difference;
	const isSame = difference.length === 1 && Array.isArray(first) && first[1] - first[0] === earlier.length;
	return isSame ? earlier : difference.flatMap((entry) => (Array.isArray(entry) ? earlier.slice(...entry) : entry));
}

/** Printing thousands of times would take longer than all the rest of a keystroke. */
function isSameRow({ keyTimes, ...one }: TimelineRow, { keyTimes: otherTimes, ...other }: TimelineRow): boolean {
	const hasSameTimes = keyTimes.length === otherTimes.length && keyTimes.every((time, at) => time === otherTimes[at]);
	return hasSameTimes && JSON.stringify(one) === JSON.stringify(other);
}
