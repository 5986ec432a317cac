import { groupBy } from "../core/base/group-by";
import { pointerSegments } from "../core/base/pointer";
import type { Piece, SplitAnimation } from "../core/protocol/split-scene";
import type { Adapter } from "./adapters/adapter";
import { itemAt } from "./adapters/item-at";
import { newAnimation } from "./adapters/new-animation";
import type { Animation, SkeletonData, Timeline } from "./adapters/spine-objects";
import { isSameKey, nested, onNewAttachment, type Part, type Reader, readPart, valueIn } from "./read-part";

/** An animation that the official reader has read piece by piece, so that the next one can take over what is unchanged. */
export class PiecedAnimation {
	readonly animation: Animation;
	readonly #data: SkeletonData;
	readonly #playsEveryShearMix: boolean | undefined;
	/** By pointer, in the order of the text. */
	readonly #parts = new Map<string, Part>();

	constructor(
		given: Omit<SplitAnimation, "timelines">,
		adapter: Adapter,
		data: SkeletonData,
		earlier?: PiecedAnimation,
	) {
		const { name, pieces, playsEveryShearMix } = given;
		this.#data = data;
		this.#playsEveryShearMix = playsEveryShearMix;
		const read = (body: unknown): Animation => {
			adapter.readAnimation({ name, playsEveryShearMix, body: body as object }, data);
			return itemAt(data.animations.splice(-1), 0);
		};
		const knownAt =
			earlier && earlier.#playsEveryShearMix === playsEveryShearMix ? earlier.#partsUnder(data, read) : undefined;
		for (const [pointer, own] of groupBy(pieces, (piece) => piece.pointer)) {
			const old = knownAt?.(pointer);
			const isSame = old?.pieces.length === own.length && firstDifferent(old.pieces, own) < 0;
			this.#parts.set(pointer, isSame ? old : readPart(pointerSegments(pointer), own, read, old));
		}
		this.animation = this.#parts.get("")?.whole ?? joined(name, [...this.#parts.values()], adapter);
	}

	/** The animation's JSON, with at least its events. */
	writtenEvents(): object {
		const part = this.#parts.get("") ?? this.#parts.get("/events");
		return part ? (nested(part.path, valueIn(part.pieces)) as object) : {};
	}

	/** A time before which both give the same poses, under the same setup. */
	playsAlikeUntil(other: PiecedAnimation): number {
		if (other.#playsEveryShearMix !== this.#playsEveryShearMix) return 0;
		const others = [...other.#parts];
		if (other.animation.duration !== this.animation.duration || others.length !== this.#parts.size) return 0;
		return [...this.#parts].reduce((until, [pointer, part], index) => {
			const [oldPointer, old] = itemAt(others, index);
			return old === part ? until : Math.min(until, oldPointer === pointer ? partsAlikeUntil(old, part) : 0);
		}, Number.POSITIVE_INFINITY);
	}

	/** Gives the parts that suit a setup. Those of bones, slots and the draw order know nothing of it but their indices. */
	#partsUnder(data: SkeletonData, read: Reader): (pointer: string) => Part | undefined {
		if (data === this.#data) return (pointer) => this.#parts.get(pointer);
		const movedIn = (list: "bones" | "slots"): Set<string> =>
			new Set(this.#data[list].flatMap(({ name }, index) => (name === data[list][index]?.name ? [] : name)));
		const moved = { bones: movedIn("bones"), slots: movedIn("slots") };
		const isKept = ([section, name]: Part["path"]): boolean => {
			if (section === "drawOrder") return moved.slots.size === 0 && data.slots.length === this.#data.slots.length;
			if (section !== "bones" && section !== "slots") return false;
			return name === undefined ? moved[section].size === 0 : !moved[section].has(name);
		};
		return (pointer) => {
			const part = this.#parts.get(pointer);
			return part && (isKept(part.path) ? part : onNewAttachment(part, read));
		};
	}
}

function firstDifferent(one: readonly Piece[], other: readonly Piece[]): number {
	return one.findIndex(({ json }, index) => json !== other[index]?.json);
}

/** The order in which every SkeletonJson reads an animation's sections, which is the order in which they act. */
const SECTIONS = [
	...["slots", "bones", "ik", "transform", "path", "physics", "slider"],
	...["deform", "attachments", "drawOrder", "drawOrderFolder", "events"],
];

type Tree = { [name: string]: Tree | readonly Timeline[] };

function joined(name: string, parts: readonly Part[], adapter: Adapter): Animation {
	// Objects order their members here as they do for the reader: names like "2" come first.
	const root: Tree = Object.create(null);
	for (const { path, timelines } of parts) {
		let tree = root;
		for (const step of path.slice(0, -1)) {
			tree[step] ??= Object.create(null);
			tree = tree[step] as Tree;
		}
		tree[path.at(-1) ?? ""] = timelines;
	}
	const under = (tree: Tree[string]): readonly Timeline[] =>
		Array.isArray(tree) ? tree : Object.values(tree).flatMap(under);
	const timelines = SECTIONS.flatMap((section) => under(root[section] ?? []));
	const duration = parts.reduce((longest, part) => Math.max(longest, part.duration), 0);
	return newAnimation(adapter, { name, timelines, duration });
}

function partsAlikeUntil(old: Part, part: Part): number {
	if (old.pieces.length === 1 && part.pieces.length === 1) return alikeUntil(valueIn(old.pieces), valueIn(part.pieces));
	const changed = Math.max(0, firstDifferent(old.pieces, part.pieces));
	// The runs after the first that differs count as a key that differs.
	const keysAround = ({ pieces, duration }: Part, rest: string): unknown[] =>
		[valueIn(pieces.slice(Math.max(0, changed - 1), changed + 1)), { time: duration, rest }].flat();
	return alikeUntil(keysAround(old, "old"), keysAround(part, "new"));
}

/** For two lists of keys, or objects that hold such lists: the time of the last key before the first that differs. */
function alikeUntil(one: unknown, other: unknown): number {
	if (Array.isArray(one) && Array.isArray(other)) {
		const changed = one.findIndex((key, at) => !isSameKey(key, other[at]));
		if (changed < 0 && one.length === other.length) return Number.POSITIVE_INFINITY;
		const lastSame = (changed < 0 ? one.length : changed) - 1;
		if (lastSame < 0) return 0;
		// Keys may be out of order.
		const later = [...one.slice(lastSame), ...other.slice(lastSame)];
		return later.reduce((first, key) => Math.min(first, key?.time ?? 0), Number.POSITIVE_INFINITY) || 0;
	}
	if (typeof one !== "object" || typeof other !== "object" || !one || !other) return 0;
	const [members, others] = [Object.entries(one), Object.entries(other)];
	return members.reduce(
		(until, [name, value], at) => Math.min(until, others[at]?.[0] === name ? alikeUntil(value, others[at][1]) : 0),
		members.length === others.length ? Number.POSITIVE_INFINITY : 0,
	);
}
