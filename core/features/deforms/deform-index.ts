import type { JsonNode } from "../../json/json-node";
import { attachmentsOf } from "../../rig/attachments";
import { readDeform } from "../../rig/deform";
import { geometryOwner, linkOf } from "../../rig/links";
import { memoised } from "../../rig/memoised";
import type { Animation, Attachment, Rig } from "../../rig/rig";
import { timelineAround } from "../../rig/timelines";
import { type KeyMoves, type Move, movesOf } from "./key-moves";

/** A deform key, among all those that shape one set of vertices. */
export interface IndexedKey extends KeyMoves {
	readonly animation: Animation;
	/** What the key's timeline names: the mesh itself, or a link to it that has timelines of its own. */
	readonly attachment: Attachment;
}

export interface KeyedMove extends Move {
	readonly by: IndexedKey;
}

/** The deform keys of every animation that shape an attachment's vertices, in the order of the text. */
export function deformKeysOf(rig: Rig, attachment: Attachment): readonly IndexedKey[] {
	const owner = geometryOwner(rig, attachment);
	if (!owner) return [];
	const sharers = [owner, ...(independentLinks(rig.skins, rig).get(owner) ?? [])];
	return rig.animations.all.flatMap((animation) => {
		const index = indexOf(animation);
		const keys = index.get(owner) ?? sharers.flatMap((sharer) => readKeys(rig, animation, sharer));
		index.set(owner, keys);
		return keys;
	});
}

export function movesOfVertex(keys: readonly IndexedKey[], vertex: number): KeyedMove[] {
	return keys
		.map((by) => ({ by, vertex, distance: by.distances[vertex] ?? Number.NaN }))
		.filter(({ distance }) => !Number.isNaN(distance));
}

export function largestMove(keys: readonly IndexedKey[]): KeyedMove | undefined {
	let found: KeyedMove | undefined;
	for (const by of keys) {
		if (by.largest && (!found || by.largest.distance > found.distance)) found = { ...by.largest, by };
	}
	return found;
}

/** Filled a mesh at a time, so that an edit to one animation costs only that animation's keys. */
const indexOf = memoised((_animation: Animation) => new Map<Attachment, readonly IndexedKey[]>());

/** By mesh. A link that inherits its source's timelines never plays keys of its own. */
const independentLinks = memoised((skins: Rig["skins"], rig: Rig) => {
	const byOwner = new Map<Attachment, Attachment[]>();
	for (const attachment of skins.all.flatMap(attachmentsOf)) {
		const owner = linkOf(rig, attachment)?.inherits === false ? geometryOwner(rig, attachment) : undefined;
		if (owner) byOwner.set(owner, [...(byOwner.get(owner) ?? []), attachment]);
	}
	return byOwner;
});

function readKeys(rig: Rig, animation: Animation, attachment: Attachment): IndexedKey[] {
	const under = (group: string): JsonNode | undefined =>
		animation.node.member(group)?.member(attachment.skin.name)?.member(attachment.slot)?.member(attachment.key);
	const node = under("attachments")?.member("deform") ?? under("deform");
	const timeline = node && timelineAround(rig, node);
	return (timeline ? readDeform(rig, timeline).keys : []).flatMap((key) => {
		const moves = movesOf(rig, attachment, key);
		return moves ? [{ ...moves, animation, attachment }] : [];
	});
}
