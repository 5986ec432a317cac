import { memoised } from "../base/memoised";
import type { TimelineKind } from "../format/types";
import { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import { SIDES, type Side, type Source } from "../protocol/merge";
import type { ChannelCurve } from "../protocol/picture-intents";
import { TRAITS } from "../protocol/version";
import { type ChannelEnds, refitted } from "../refactor/picture/channel-curves";
import { endsOf, listKeys } from "../refactor/picture/key-list";
import { CURVE_FIELDS, HANDLE_ROUNDING } from "../rig/curves";
import { tidy } from "../rig/tidy";
import { readKey } from "../rig/timelines";
import { EXPORT_ROUNDING, type Pass } from "./pass";
import { meansTheSame } from "./same-meaning";
import { eachOf, type Members, memberSpot, type Spot } from "./spot";
import { fittingSide, isWrittenAlike } from "./unit";

const NO_CURVE: Members = new Map(CURVE_FIELDS.map((name) => [name, undefined]));

/** The keys of a timeline that stay, in order of time, each with its curve fitted to the key that now follows it. */
export function keysThatStay(
	pass: Pass,
	kind: TimelineKind,
	keys: readonly Spot[],
	mergeKey: (key: Spot) => string | undefined,
): Spot[] {
	const curves = new Curves(pass, kind);
	const staying = keys
		.map((key) => {
			if (Object.values(key.nodes).every(Boolean)) return { ...key, winner: pass.winnerAt(key) };
			const isSame = (one: Source, other: Source): boolean => isSameKey(pass, kind, key, one, other);
			return { ...key, winner: pass.choose(key, isSame, () => pass.writer.lead) };
		})
		.filter(({ winner, nodes }) => !winner || nodes[winner])
		.sort((a, b) => timeOf(a) - timeOf(b));
	if (kind.channels.length === 0) return staying;
	const draftOf = (key: Spot): JsonNode => new JsonDocument(mergeKey({ ...key, merged: NO_CURVE }) ?? "{}").root;
	return staying.map((key, index) => {
		const next = staying[index + 1];
		if (isUndisturbed(key, next)) return key;
		return { ...key, merged: curves.merge(key, next, next && curves.between(draftOf(key), draftOf(next))) };
	});
}

export function isSameKey(pass: Pass, kind: TimelineKind, key: Spot, one: Source, other: Source): boolean {
	return meansTheSame(pass, key, one, other, CURVE_FIELDS) && new Curves(pass, kind).isSame(key, one, other);
}

function timeOf({ nodes, winner = "ours" }: Spot): number {
	return nodes[winner]?.numberOr("time", 0) ?? 0;
}

/** Whether no side changed a key's curve, or which key it leads to. */
function isUndisturbed(key: Spot, next: Spot | undefined): boolean {
	return SIDES.every((side) => isWrittenAlike(key, CURVE_FIELDS, "base", side) && leadsTo(key, next, side));
}

function leadsTo(key: Spot, next: Spot | undefined, source: Source): boolean {
	const following = keyAfter(key.nodes[source]);
	return next ? following?.is(next.nodes[source]) === true : !following;
}

function keyAfter(key: JsonNode | undefined): JsonNode | undefined {
	return key?.parent && keysOf(key.parent)[Number(key.key) + 1];
}

/** A node finds the next only by counting from the first. */
const keysOf = memoised((timeline: JsonNode) => timeline.items());

/** The way from a key to the next. */
interface Segment {
	readonly start: number;
	readonly end: number;
	readonly ends: readonly ChannelEnds[];
	/** Only for a Bézier in seconds and values, which goes stale when either key changes. */
	readonly curve: readonly ChannelCurve[] | undefined;
}

/** The curves of one timeline. */
class Curves {
	constructor(
		private readonly pass: Pass,
		private readonly kind: TimelineKind,
	) {}

	between(key: JsonNode, next: JsonNode): Segment | undefined {
		const list = listKeys(this.kind, this.pass.version, [key, next].map(readKey));
		const [from, to] = list.keys;
		if (!from || !to) return undefined;
		const isAbsolute = TRAITS.absoluteCurves[this.pass.version];
		const curve = isAbsolute && typeof from.curve !== "string" ? from.curve : undefined;
		return { start: from.time, end: to.time, ends: endsOf(list, from, to), curve };
	}

	/** Handles that only followed their keys are no change, and neither is a curve that went with the key after it. */
	isSame(key: Spot, one: Source, other: Source): boolean {
		if (CURVE_FIELDS.every((name) => meansTheSame(this.pass, memberSpot(key, name, this.pass.version), one, other)))
			return true;
		const [first, second] = [this.of(key, one), this.of(key, other)];
		if (!second) return true;
		if (!first?.curve || !second.curve || isSameSpan(first, second)) return false;
		const written = numbersOf(second, second, refitted);
		const isNear = (value: number, at: number): boolean =>
			Math.abs(value - (written[at] ?? 0)) <= (at % 2 === 0 ? HANDLE_ROUNDING : 2 * EXPORT_ROUNDING);
		return [refitted, shifted].some((refit) => numbersOf(first, second, refit).every(isNear));
	}

	merge(key: Spot, next: Spot | undefined, merged: Segment | undefined): Members {
		const { writer } = this.pass;
		const side = key.winner ?? this.choose(key, next, merged);
		const own = this.of(key, side);
		if (own && !merged) return NO_CURVE;
		if (!own?.curve || !merged || isSameSpan(own, merged)) return writer.members(side, key, CURVE_FIELDS);
		return writer.printed(key, { curve: numbersOf(own, merged, refitted).map(tidy) });
	}

	private choose(key: Spot, next: Spot | undefined, merged: Segment | undefined): Side {
		const segments = eachOf(key.nodes, (_, source) => this.of(key, source));
		const only = (test: (side: Side) => unknown): Side | undefined => {
			const [first, second] = SIDES.filter(test);
			return second ? undefined : first;
		};
		// Where each side put a key of its own on this curve, only one side's half of it still ends where it did.
		const isSplitByBoth = SIDES.every((side) => segments[side] && segments[side].end !== segments.base?.end);
		const tie = (): Side =>
			only((side) => merged && segments[side] && isSameSpan(segments[side], merged)) ??
			only((side) => !segments[side] === !merged) ??
			fittingSide(this.pass, key, CURVE_FIELDS);
		if (!merged) return tie();
		const curve = memberSpot(key, "curve", this.pass.version);
		return (
			(isSplitByBoth && only((side) => leadsTo(key, next, side))) ||
			this.pass.choose(curve, (one, other) => this.isSame(key, one, other), tie, "curve")
		);
	}

	private of({ nodes }: Spot, source: Source): Segment | undefined {
		const [key, next] = [nodes[source], keyAfter(nodes[source])];
		return key && next && this.between(key, next);
	}
}

function isSameSpan(one: Segment, other: Segment): boolean {
	const hasSameEnds = one.ends.every(({ from, to }, at) => from === other.ends[at]?.from && to === other.ends[at].to);
	return hasSameEnds && one.start === other.start && one.end === other.end;
}

/** A segment's curve, as it would be written for another. */
function numbersOf({ curve = [] }: Segment, { start, end, ends }: Segment, refit: typeof refitted): number[] {
	return curve.flatMap((channel, at) => {
		const [x1, y1, x2, y2] = refit(channel, ends[at] ?? channel).handles;
		return [start + (end - start) * x1, y1, start + (end - start) * x2, y2];
	});
}

/** Each handle moves with its own key, as in the Spine editor's graph. */
function shifted({ from, to, handles: [x1, y1, x2, y2] }: ChannelCurve, ends: ChannelEnds): ChannelCurve {
	return { ...ends, handles: [x1, y1 + ends.from - from, x2, y2 + ends.to - to] };
}
