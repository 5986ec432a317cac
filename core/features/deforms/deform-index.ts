import { memoised } from "../../base/memoised";
import type { JsonNode } from "../../json/json-node";
import { attachmentAt } from "../../rig/attachments";
import { readDeform } from "../../rig/deform";
import { geometryOwner, linkOf } from "../../rig/links";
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

export interface DeformKeys {
	/** In the order of the text. */
	readonly keys: readonly IndexedKey[];
	/** How many animations, from the first, they are the keys of. */
	readonly animationsRead: number;
}

/** The deform keys that shape an attachment's vertices. Once it has `enough`, it reads no further animation. */
export function deformKeysOf(rig: Rig, attachment: Attachment, enough = Number.POSITIVE_INFINITY): DeformKeys {
	const owner = geometryOwner(rig, attachment);
	const keys: IndexedKey[] = [];
	let animationsRead = 0;
	for (const animation of rig.animations.all) {
		if (keys.length >= enough) break;
		for (const timeline of (owner && timelinesByOwner(animation, rig).get(owner)) ?? []) {
			for (const key of keysOf(timeline, rig)) keys.push(key);
		}
		animationsRead++;
	}
	return { keys, animationsRead };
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

/** A deform timeline whose keys may not have been read yet. */
interface Listed {
	readonly animation: Animation;
	readonly attachment: Attachment;
	readonly node: JsonNode;
}

/** By the attachment whose vertices they move. Kept for each animation, so that an edit costs only that one's keys. */
const timelinesByOwner = memoised((animation: Animation, rig: Rig) => {
	const byOwner = new Map<Attachment, Listed[]>();
	const group = animation.node.member("attachments") ?? animation.node.member("deform");
	for (const skin of group?.members() ?? []) {
		for (const entry of skin.members().flatMap((slot) => slot.members())) {
			const attachment = attachmentAt(rig, { skin: skin.name, slot: entry.parent?.name ?? "", key: entry.name });
			// A link that inherits its source's timelines never plays keys of its own.
			const owner = attachment && !linkOf(rig, attachment)?.inherits && geometryOwner(rig, attachment);
			const node = group?.name === "deform" ? entry : entry.member("deform");
			if (!owner || !node) continue;
			const listed = byOwner.get(owner) ?? [];
			listed.push({ animation, attachment, node });
			byOwner.set(owner, listed);
		}
	}
	return byOwner;
});

const keysOf = memoised(({ animation, attachment, node }: Listed, rig: Rig): IndexedKey[] => {
	const timeline = timelineAround(rig, node);
	return (timeline ? readDeform(rig, timeline).keys : []).flatMap((key) => {
		const moves = movesOf(key, rig, attachment);
		return moves ? [{ animation, attachment, ...moves }] : [];
	});
});
