import { memoised } from "../core/base/memoised";
import type { Piece } from "../core/protocol/split-scene";
import { itemAt } from "./adapters/item-at";
import { joinTimelines, withKeysOf } from "./adapters/join-timelines";
import type { Animation, Attachment } from "./adapters/spine-objects";

type Reading = Pick<Animation, "timelines" | "duration">;

/** The pieces at one pointer, and what the runtime made of them. */
export interface Part extends Reading {
	readonly path: readonly string[];
	readonly pieces: readonly Piece[];
	/** An animation with nothing else, unless it was read in runs. */
	readonly whole?: Animation;
	readonly runs?: ReadonlyMap<Piece, Run>;
}

interface Run {
	readonly firstKey: unknown;
	/** The first of the next run. This one was read with it, since its last curve leads there. */
	readonly nextKey: unknown;
	readonly read: Reading;
}

/** Has the official reader read the JSON of an animation, under the present setup. */
export type Reader = (body: unknown) => Animation;

export function readPart(path: readonly string[], pieces: readonly Piece[], read: Reader, old: Part | undefined): Part {
	if (pieces.length === 1 || !hasIndependentKeys(path)) {
		const whole = read(nested(path, valueIn(pieces)));
		return { path, pieces, whole, timelines: whole.timelines, duration: whole.duration };
	}
	const keysOf = memoised((piece: Piece): unknown[] => JSON.parse(piece.json));
	const firstKeyOf = (piece: Piece): unknown => old?.runs?.get(piece)?.firstKey ?? keysOf(piece)[0];
	const runs = pieces.map((piece, index): [Piece, Run] => {
		const [known, next] = [old?.runs?.get(piece), pieces[index + 1]];
		const nextKey = next && firstKeyOf(next);
		if (known && isSameKey(known.nextKey, nextKey)) return [piece, known];
		const keys = next ? [...keysOf(piece), nextKey] : keysOf(piece);
		return [piece, { firstKey: keys[0], nextKey, read: read(nested(path, keys)) }];
	});
	// Keys that are written twice make one piece come twice.
	const reads = runs.map(([, run]) => run.read);
	const stretches = reads.flatMap((it) => it.timelines);
	const timelines = stretches.length > 0 ? [joinTimelines(stretches)] : [];
	return { path, pieces, runs: new Map(runs), timelines, duration: reads.at(-1)?.duration ?? 0 };
}

/** A long deform timeline, moved to the attachment that a new setup has in its place. Nothing if that has other vertices. */
export function onNewAttachment(part: Part, read: Reader): Part | undefined {
	const old = part.timelines[0]?.attachment;
	if (!old || !part.runs) return undefined;
	const [blank] = read(nested(part.path, [{}])).timelines;
	if (!blank?.attachment || shapeOf(blank.attachment) !== shapeOf(old)) return undefined;
	const moved = ({ timelines, duration }: Reading): Reading => ({
		timelines: timelines.map((keys) => withKeysOf(blank, keys)),
		duration,
	});
	const runs = new Map(Array.from(part.runs, ([piece, run]) => [piece, { ...run, read: moved(run.read) }]));
	return { ...part, ...moved(part), runs };
}

/** What the reader takes from an attachment. It adds the setup's vertices to a key only when they have no weights. */
function shapeOf({ bones, vertices }: Attachment): string {
	return bones ? `${vertices?.length} weighted` : `${vertices}`;
}

/** Whether it is a timeline with curves whose reader carries nothing from key to key, as that of `transform` may. */
function hasIndependentKeys(path: readonly string[]): boolean {
	const [section = "", name] = [path[0], path.at(-1)];
	if (section === "slots") return name !== "attachment";
	if (section === "bones") return name !== "inherit";
	if (section === "physics") return name !== "reset";
	if (section === "attachments") return name === "deform";
	return ["deform", "ik", "path", "slider"].includes(section);
}

export function valueIn(pieces: readonly Piece[]): unknown {
	return pieces.length === 1 ? JSON.parse(itemAt(pieces, 0).json) : pieces.flatMap(({ json }) => JSON.parse(json));
}

export function nested(path: readonly string[], value: unknown): unknown {
	return path.reduceRight((inner, name) => ({ [name]: inner }), value);
}

export function isSameKey(one: unknown, other: unknown): boolean {
	return one === other || JSON.stringify(one) === JSON.stringify(other);
}
