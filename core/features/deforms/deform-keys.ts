import type { JsonNode } from "../../json/json-node";
import { attachmentAt } from "../../rig/attachments";
import { type DeformKey, readDeform } from "../../rig/deform";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Animation, Attachment, Rig } from "../../rig/rig";
import { timelineAround } from "../../rig/timelines";
import { largestOf, type Move, moveOf, movesOf, type Shape, shapeOf } from "./key-moves";

/** A deform key, among all those that shape one set of vertices. */
export interface ShapingKey {
	readonly key: DeformKey;
	readonly shape: Shape;
	readonly animation: Animation;
	/** What the key's timeline names: the mesh itself, or a link to it that has timelines of its own. */
	readonly attachment: Attachment;
}

export interface KeyedMove extends Move {
	readonly by: ShapingKey;
}

export interface DeformKeys {
	/** In the order of the text. */
	readonly keys: readonly ShapingKey[];
	/** How many animations, from the first, they are the keys of. */
	readonly animationsRead: number;
}

/**
 * The deform keys that shape an attachment's vertices. Once it has `enough`, it reads no further animation. They are
 * not kept, since they take more memory than their text.
 */
export function deformKeysOf(rig: Rig, attachment: Attachment, enough = Number.POSITIVE_INFINITY): DeformKeys {
	const [owner, shape] = [geometryOwner(rig, attachment), shapeOf(rig, attachment)];
	const keys: ShapingKey[] = [];
	if (!shape) return { keys, animationsRead: rig.animations.all.length };
	let animationsRead = 0;
	for (const animation of rig.animations.all) {
		if (keys.length >= enough) break;
		for (const { keyed, node } of deformTimelinesOf(rig, animation)) {
			// A link that inherits its source's timelines never plays keys of its own.
			const plays = geometryOwner(rig, keyed) === owner && !linkOf(rig, keyed)?.inherits;
			const timeline = plays ? timelineAround(rig, node) : undefined;
			for (const key of timeline ? readDeform(rig, timeline).keys : []) {
				keys.push({ key, shape, animation, attachment: keyed });
			}
		}
		animationsRead++;
	}
	return { keys, animationsRead };
}

export function movesOfVertex(keys: readonly ShapingKey[], vertex: number): KeyedMove[] {
	return keyedMoves(keys, ({ key, shape }) => moveOf(key, shape, vertex));
}

export function largestMove(keys: readonly ShapingKey[]): KeyedMove | undefined {
	return largestOf(keyedMoves(keys, ({ key, shape }) => largestOf(movesOf(key, shape))));
}

function keyedMoves(keys: readonly ShapingKey[], choose: (by: ShapingKey) => Move | undefined): KeyedMove[] {
	const moves: KeyedMove[] = [];
	for (const by of keys) {
		const move = choose(by);
		if (move) moves.push({ vertex: move.vertex, distance: move.distance, by });
	}
	return moves;
}

/** Without reading their keys. */
function* deformTimelinesOf(rig: Rig, animation: Animation): Generator<{ keyed: Attachment; node: JsonNode }> {
	const group = animation.node.member("attachments") ?? animation.node.member("deform");
	for (const skin of group?.members() ?? []) {
		for (const slot of skin.members()) {
			for (const entry of slot.members()) {
				const keyed = attachmentAt(rig, { skin: skin.name, slot: slot.name, key: entry.name });
				const node = group?.name === "deform" ? entry : entry.member("deform");
				if (keyed && node) yield { keyed, node };
			}
		}
	}
}
