import { memoised } from "../base/memoised";
import { turnsLeftOut } from "../convert/keys";
import { placeInside } from "../format/place-of";
import type { JsonNode } from "../json/json-node";
import type { Piece } from "../protocol/split-scene";
import type { AnimationPart, Rig } from "../rig/rig";
import { type Timeline, timelinesOf } from "../rig/timelines";
import { detached, needsPieces, pieceOfKeys, piecesOf, pointerInAnimation, runsOf } from "./pieces";

/** A part of an animation, or one of its timelines, on its way through a copy of the rig. */
export interface Copied {
	/** What goes into the copy. */
	readonly text: string;
	/** All its pieces, from what has become of that text. */
	restore(copy: JsonNode): readonly Piece[];
}

export function copiedWhole({ text }: JsonNode): Copied {
	return { text, restore: (copy) => piecesOf(copy, pointerInAnimation(copy)).map(detached) };
}

/**
 * For a part with no fault of its own. Of its long timelines, it copies only the runs that differ from those of the last
 * such part, which during typing or a drag is the same one. `basis` stands for all else that the copy rests on: with
 * another object, no earlier run counts.
 */
export function copiedWhereChanged({ node: part, type }: AnimationPart, rig: Rig, basis: object): Copied {
	// A key of a timeline without curves may rest on those before it, as a sequence's delay does.
	const long = timelinesOf(rig, { node: part }).filter(
		({ node, kind }) => needsPieces(node) && kind.channels.length > 0,
	);
	if (long.length === 0) return copiedWhole(part);
	const last = lastCopied(basis);
	const [earlier, now] = [last.runsByName, new Map<string, readonly CopiedRun[]>()];
	last.runsByName = now;
	const copied = (node: JsonNode): Copied => {
		const timeline = long.find((it) => it.node.is(node));
		if (!timeline) return copiedWhole(node);
		return changedRuns(timeline, earlier.get(node.name) ?? [], (runs) => now.set(node.name, runs));
	};
	if (part.kind === "array") return copied(part);
	const members = new Map(part.members().map((member) => [member.name, copied(member)]));
	const oldNameOf = (member: JsonNode): string => placeInside(type, member, rig.version)?.field?.name ?? member.name;
	return {
		text: `{${Array.from(members, ([name, { text }]) => `${JSON.stringify(name)}:${text}`)}}`,
		restore: (copy) => copy.members().flatMap((member) => members.get(oldNameOf(member))?.restore(member) ?? []),
	};
}

const lastCopied = memoised((_basis: object) => ({ runsByName: new Map<string, readonly CopiedRun[]>() }));

/** All that the copy of a run rests on, but for the key after it. */
interface WrittenRun {
	readonly written: Piece;
	/** The whole turns that an upgrade takes off its first key. */
	readonly turns: number;
}

interface CopiedRun extends WrittenRun {
	readonly copied: Piece;
}

/** One stretch of keys, from the first run that changed to the last. */
function changedRuns(
	timeline: Timeline,
	earlier: readonly CopiedRun[],
	keep: (runs: readonly CopiedRun[]) => void,
): Copied {
	const turnsByKey = turnsLeftOut(timeline, "angle");
	const runs = runsOf(timeline.node, pointerInAnimation(timeline.node)).map(({ piece, keys }) => ({
		written: piece,
		turns: turnsByKey[Number(keys[0]?.node.key)] ?? 0,
		keys,
	}));
	let [lead, tail] = [0, 0];
	while (isSame(runs[lead], earlier[lead])) lead++;
	// A run's last curve leads to the next run. And the copy counts turns from its own first key.
	const from = runs.findLastIndex(({ turns }, index) => index < Math.max(lead, 1) && turns === 0);
	while (tail < runs.length - Math.max(lead, 1) && isSame(runs.at(-1 - tail), earlier.at(-1 - tail))) tail++;
	const changed = runs.slice(from, runs.length - tail);
	const keyAfter = runs[runs.length - tail]?.keys.slice(0, 1) ?? [];
	return {
		text: pieceOfKeys("", [...changed.flatMap(({ keys }) => keys), ...keyAfter]).json,
		restore(copy): Piece[] {
			const keysLeft = copy.items().map((node) => ({ node }));
			const remade = changed.map(({ written, turns, keys }) => {
				const piece = pieceOfKeys(pointerInAnimation(copy), keysLeft.splice(0, keys.length));
				return { written, turns, copied: isSamePiece(piece, written) ? written : detached(piece) };
			});
			const all = [...earlier.slice(0, from), ...remade, ...earlier.slice(earlier.length - tail)];
			keep(all);
			return all.map(({ copied }) => copied);
		},
	};
}

function isSame(run: WrittenRun | undefined, other: WrittenRun | undefined): boolean {
	return run !== undefined && run.turns === other?.turns && isSamePiece(run.written, other.written);
}

function isSamePiece(one: Piece, other: Piece): boolean {
	return one === other || (one.pointer === other.pointer && one.json === other.json);
}
