import { SKIN } from "../format/table/skeleton";
import type { JsonNode } from "../json/json-node";
import { otherSide, SIDES, type Side, type Source, type Three } from "../protocol/merge";
import { isSameKey, keysThatStay } from "./merge-keys";
import { mergeOrder, orderOfSide } from "./merge-order";
import { clashOfMoves } from "./moved-keys";
import type { Pass } from "./pass";
import { childrenById } from "./places";
import { meansTheSame, unitsOf } from "./same-meaning";
import { isSpeltAlike } from "./spelt-alike";
import { eachOf, isDivisible, isGroup, restrictedTo, type Spot, spotInside } from "./spot";

/** The merged text of a value, or nothing where it is to be left out. It looks inside only what both sides touched. */
export function mergeValue(pass: Pass, given: Spot): string | undefined {
	const winner = pass.winnerAt(given) ?? soleWinner(pass, given);
	const spot = { ...(winner && given.type?.kind === "union" ? restrictedTo(given, winner) : given), winner };
	const isWhole = !isDivisible(spot) || (winner !== undefined && !spot.nodes[winner] && !isGroup(spot));
	const side = isWhole ? winner : takenWhole(pass, spot);
	if (!side) return mergeChildren(pass, spot);
	const node = spot.nodes[side];
	return node && pass.writer.fitted(side, node.text, spot.path.length);
}

/** For what cannot be put together from both sides: a plain value, or a part that was added or deleted. */
function soleWinner(pass: Pass, spot: Spot): Side | undefined {
	const { base, ours, theirs } = spot.nodes;
	// Two skins of one name gather attachments as two rigs gather bones. Two new animations of one name are rivals.
	const isInAll = ours && theirs && (base || spot.type === SKIN);
	if (isDivisible(spot) && (isGroup(spot) || isInAll)) return undefined;
	return pass.choose(
		spot,
		(one, other) => meansTheSame(pass, spot, one, other),
		() => pass.writer.respeller((source) => spot.nodes[source]?.text),
	);
}

/** The side whose text will do as it is, since the other changed nothing there and it needs no new numbers. */
function takenWhole(pass: Pass, spot: Spot): Side | undefined {
	if (spot.merged || pass.isForcedInside(spot)) return undefined;
	const { nodes, path, winner } = spot;
	const { lead, isMixed, isRelaid } = pass.writer;
	const other = otherSide(lead);
	const fits = (side: Side): boolean => pass.setup.fits(side, path);
	if (winner) return fits(winner) ? winner : undefined;
	if (nodes.ours?.text === nodes.theirs?.text && fits(lead)) return lead;
	if (!isMixed && nodes[lead]?.text === nodes.base?.text && fits(other)) return other;
	if (fits(lead) && isSpeltAlike(nodes.base, nodes[other])) return lead;
	// The lead's new layout is no change to keep. Laying the other's out anew loses spellings, so that is for small pieces.
	const mayReplace = isMixed ? path.length >= SMALL_PIECE_DEPTH : isRelaid;
	return mayReplace && fits(other) && isSpeltAlike(nodes.base, nodes[lead]) ? other : undefined;
}

/** That of an attachment, and of a bone's timeline. */
const SMALL_PIECE_DEPTH = 5;

type Children = Three<ReadonlyMap<string, JsonNode>>;
type Entry = readonly [id: string, text: string];

function mergeChildren(pass: Pass, given: Spot): string | undefined {
	const children = eachOf(given.nodes, (node) => childrenById(node, given.path[0]));
	const timeline = given.type?.kind === "list" ? given.type.timeline : undefined;
	const childOf = (outer: Spot, id: string): Spot => {
		const nodes = eachOf(children, (byId) => byId.get(id));
		return spotInside(outer, id, nodes, pass.version);
	};
	const clash =
		timeline &&
		!given.winner &&
		clashOfMoves(children, (side, id) => isSameKey(pass, timeline, childOf(given, id), "base", side));
	const spot = clash ? { ...given, winner: pass.conflict(given, clash) } : given;

	const merged = new Map([...(spot.merged ?? []), ...unitsOf(pass, spot).flatMap((unit) => [...unit.merge()])]);
	const ids = withNewMembers(pass, spot, orderOf(pass, spot, children), merged);
	const all = ids.map((id) => childOf(spot, id));
	const staying = timeline ? keysThatStay(pass, timeline, all, (key) => mergeValue(pass, key)) : all;
	const entries = staying.flatMap((child): Entry[] => {
		const id = child.path.at(-1) ?? "";
		const text = merged.has(id) ? merged.get(id) : mergeValue(pass, child);
		return text === undefined ? [] : [[id, text]];
	});

	const side = templateOf(pass, spot, children);
	const container = spot.nodes[side];
	if (!container || (entries.length === 0 && goesWhenEmpty(spot, children))) return undefined;
	const ordered = spot.path.length === 1 && spot.path[0] === "bones" ? parentsFirst(entries) : entries;
	return pass.writer.refilled(side, container, children[side], ordered, spot.path.length);
}

function orderOf(pass: Pass, spot: Spot, children: Children): readonly string[] {
	const orders = eachOf(children, (byId) => [...byId.keys()]);
	if (spot.winner) return orderOfSide(orders, spot.winner);
	return mergeOrder(orders, () => {
		const section = String(spot.path);
		// No other order shows in a pose.
		if (section !== "slots" && section !== "constraints") return pass.writer.lead;
		return pass.conflict(spot, `Both sides put the ${section} in another order.`, orders);
	});
}

/** A carried deform key may need an `offset` that neither side has. It goes where the editor writes it. */
function withNewMembers(
	{ version }: Pass,
	{ type }: Spot,
	ids: readonly string[],
	merged: ReadonlyMap<string, string | undefined>,
): readonly string[] {
	const isNew = (name: string): boolean => merged.get(name) !== undefined && !ids.includes(name);
	if (type?.kind !== "object" || ![...merged.keys()].some(isNew)) return ids;
	const usual = [...type.fields[version].keys()].filter((name) => isNew(name) || ids.includes(name));
	return orderOfSide({ base: [], ours: ids, theirs: usual }, "ours");
}

/** The side whose brackets and white space the merged container gets. */
function templateOf({ writer }: Pass, { nodes, winner }: Spot, children: Children): Side {
	const wanted = winner ?? writer.respeller((source) => (writer.isMixed ? source : nodes[source]?.text));
	const sides = [wanted, otherSide(wanted)];
	return sides.find((side) => children[side].size > 0) ?? sides.find((side) => nodes[side]) ?? wanted;
}

/** A timeline with no keys breaks some runtimes, and an empty group is clutter. Either stays if a side has it so. */
function goesWhenEmpty(spot: Spot, children: Children): boolean {
	const { nodes, type, winner } = spot;
	const isEmptyIn = (source: Source): boolean => nodes[source] !== undefined && children[source].size === 0;
	if (!isGroup(spot) && type?.kind !== "list") return false;
	if (winner) return !isEmptyIn(winner);
	if (nodes.ours && nodes.theirs) return !isGroup(spot) && !SIDES.some(isEmptyIn);
	return nodes.base !== undefined || !SIDES.some(isEmptyIn);
}

/** One side may have given a bone a parent that the other moved past it. */
function parentsFirst(bones: readonly Entry[]): Entry[] {
	const waiting = new Map(bones.map((bone) => [bone[0], bone]));
	return bones.flatMap(([name]) => {
		const line: Entry[] = [];
		for (let bone = waiting.get(name); bone; bone = waiting.get(JSON.parse(bone[1])?.parent)) {
			waiting.delete(bone[0]);
			line.push(bone);
		}
		return line.reverse();
	});
}
