import { counted } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import { cornersAround, deformKeyAround, describeVertexNumber, vertexNumberAt } from "../../rig/packed-number";
import type { Attachment, Rig } from "../../rig/rig";
import { layoutOf } from "../../rig/vertices";
import { deformKeysOf, type KeyedMove, largestMove, movesOfVertex, type ShapingKey } from "../deforms/deform-keys";
import { largestOf, type Move, movesOf, shapeOf } from "../deforms/key-moves";
import { lines, literal, seconds, units } from "./markdown";

/** What a packed number is, and which keys move its vertex. */
export function describeVertex(rig: Rig, node: JsonNode): string[] | undefined {
	const number = vertexNumberAt(rig, node);
	if (!number) return describeOverflow(rig, node);
	const { attachment, vertex, role } = number;
	const isCorner = role === "corner" || role === "end";
	const what = isCorner ? describeCorner(node, vertex, role) : `**${describeVertexNumber(rig, number, literal)}**`;
	const { keys, animationsRead } = deformKeysOf(rig, attachment, ENOUGH_KEYS);
	const moves = movesOfVertex(keys, vertex);
	const around = movesAround(rig, node);
	const here = around?.moves.find((move) => move.vertex === vertex);
	const others = moves.filter(({ by }) => !by.key.node.contains(node));
	return [
		lines(
			node.key === "offset" ? `The run starts at ${what}` : what,
			here && `This key moves it ${units(here.distance)}.`,
		),
		...describeMoves(others, attachment, here ? "other key" : "deform key"),
		...describeUnread(rig, animationsRead),
		...summariseKey(around),
	];
}

/** How many vertices the deform key around `node` moves, and its largest move. */
export function describeDeformKey(rig: Rig, node: JsonNode): string[] {
	return summariseKey(movesAround(rig, node));
}

/** An attachment's vertices, and its largest move over all keys. */
export function describeDeforms(rig: Rig, attachment: Attachment): string[] {
	const layout = layoutOf(rig, attachment);
	if (!layout) return [];
	const { keys, animationsRead } = deformKeysOf(rig, attachment, ENOUGH_KEYS);
	const largest = largestMove(keys);
	const count = counted(layout.vertexCount, "vertex", "vertices");
	return [
		lines(
			`${count}, ${layout.influencesBefore ? "weighted" : "not weighted"}; a whole deform is ${layout.deformLength} numbers.`,
			largest &&
				`Largest move over ${counted(keys.length, "deform key")}: ${units(largest.distance)}, vertex ${largest.vertex}, in ${describeKey(largest.by, attachment)}.`,
		),
		...describeUnread(rig, animationsRead),
	];
}

/** A hover must be instant at any size. Find All References has no such limit. */
const ENOUGH_KEYS = 500;
// Lines are few and short, since a large hover covers the preview in which its vertex lights up.
const MOST_LISTED = 5;

interface KeyMoves {
	readonly moves: readonly Move[];
	readonly vertexCount: number;
}

function movesAround(rig: Rig, node: JsonNode): KeyMoves | undefined {
	const around = deformKeyAround(rig, node);
	const shape = around && shapeOf(rig, around.attachment);
	return shape && { moves: movesOf(around.key, shape), vertexCount: shape.layout.vertexCount };
}

function summariseKey(key: KeyMoves | undefined): string[] {
	if (!key) return [];
	const largest = largestOf(key.moves);
	if (!largest) return ["The key moves no vertex: it is the setup shape."];
	return [
		lines(
			`The key moves ${key.moves.length} of ${counted(key.vertexCount, "vertex", "vertices")}.`,
			`Largest move: ${units(largest.distance)}, vertex ${largest.vertex}.`,
		),
	];
}

function describeUnread({ animations: { all } }: Rig, read: number): string[] {
	return read < all.length ? [`That counts only the first ${read} of ${all.length} animations.`] : [];
}

function describeMoves(moves: readonly KeyedMove[], attachment: Attachment, noun: string): string[] {
	if (moves.length === 0) return [`No ${noun} moves this vertex.`];
	const shown =
		moves.length > MOST_LISTED ? moves.toSorted((a, b) => b.distance - a.distance).slice(0, MOST_LISTED) : moves;
	const rest = moves.length > shown.length ? [`- ${moves.length - shown.length} smaller: see Find All References`] : [];
	return [
		`Moved by ${counted(moves.length, noun)}:`,
		[...shown.map(({ by, distance }) => `- ${units(distance)} in ${describeKey(by, attachment)}`), ...rest].join("\n"),
	];
}

function describeKey({ animation, key, attachment }: ShapingKey, hovered: Attachment): string {
	const other =
		attachment === hovered ? "" : ` (on ${literal(attachment.key)} of skin ${literal(attachment.skin.name)})`;
	return `${literal(animation.name)} at ${seconds(key.time)}${other}`;
}

function describeCorner(node: JsonNode, vertex: number, role: "corner" | "end"): string {
	const shape = role === "corner" ? "triangle" : "edge";
	const corners = cornersAround(node, role);
	const index = Math.floor(Number(node.key) / corners.length);
	const vertices = corners.map((corner) => corner ?? "none").join(", ");
	return lines(`**${shape} ${index}, vertex ${vertex}**`, `The ${shape} joins vertices ${vertices}.`);
}

function describeOverflow(rig: Rig, node: JsonNode): string[] | undefined {
	const around = typeof node.key === "number" ? deformKeyAround(rig, node) : undefined;
	const layout = around?.key.run?.is(node.parent) ? layoutOf(rig, around.attachment) : undefined;
	if (!around || !layout || node.kind !== "number") return undefined;
	const index = around.key.offset + Number(node.key);
	return [lines("**no vertex**", `This is at index ${index} of a deform that has ${layout.deformLength} numbers.`)];
}
