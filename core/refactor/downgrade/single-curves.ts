import { quote } from "../../base/wording";
import { fieldMeantBy } from "../../format/fields";
import { insertChildren, memberText, removeChildren, replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { printJson } from "../../json/print-json";
import { layoutBeside } from "../../json/print-layout";
import type { TextEdit } from "../../protocol/problem";
import type { Point } from "../../protocol/samples";
import { channelValue, cornerShares, type Handles, SHARE_LIMITS, valueAlong } from "../../rig/curves";
import type { Rig } from "../../rig/rig";
import { tidy } from "../../rig/tidy";
import { type Key, labelOf, type Timeline, timelinesOf } from "../../rig/timelines";
import { plainKey, roundedWithin, simplified, timesBetween, toleranceOf } from "./plain-keys";
import type { Loss } from "./step-down";

/**
 * A 3.8 key has one ease for all its channels, in fractions of their changes, and turns a bone the short way. Where
 * that cannot do what a key did, the straight pieces that the runtimes play for its curves become keys.
 */
export function toSingleCurves(rig: Rig, losses: Loss[]): TextEdit[] {
	return rig.animations.all.flatMap((animation) =>
		timelinesOf(rig, animation).flatMap((it) => (it.kind.channels.length > 0 ? convertTimeline(rig, it, losses) : [])),
	);
}

/** One channel between two keys. Each x of its handles is a share of the time. */
interface Curve {
	readonly from: number;
	readonly to: number;
	readonly handles: Handles;
	readonly tolerance: number;
}

const STRAIGHT = 1 / 3;
/** In degrees. At exactly half a turn, float32 rounding decides the way. */
const LONGEST_TURN = 179.9;
const MOST_TURNS = 1000;

function convertTimeline({ version }: Rig, timeline: Timeline, losses: Loss[]): TextEdit[] {
	const { kind, keys, node } = timeline;
	// A mix for y has gone.
	const channels = kind.channels.filter(({ field }) => field === undefined || fieldMeantBy(kind.key, field, "3.8"));
	const added = new Map<Key, Point[]>();
	const edits = keys.flatMap((key): TextEdit[] => {
		const next = keys[key.index + 1];
		const curve = key.node.member("curve");
		if (next && curve?.string === "stepped") return [];
		const noCurve = curve ? removeChildren([curve]) : [];
		const numbers = curve?.isNumberArray ? curve.numbers() : [];
		if (!next || !(next.time > key.time) || (numbers.length === 0 && kind.name !== "rotate")) return noCurve;
		const shareAt = (time: number): number => (time - key.time) / (next.time - key.time);
		const curves = channels.map((channel): Curve => {
			const from = channelValue(channel, kind, key.node, version) ?? 0;
			const to = channelValue(channel, kind, next.node, version) ?? 1;
			const at = kind.channels.indexOf(channel) * 4;
			const [x1, y1 = from + (to - from) * STRAIGHT, x2, y2 = to - (to - from) * STRAIGHT] = numbers.slice(at, at + 4);
			const [first, second] =
				x1 === undefined || x2 === undefined ? [STRAIGHT, 1 - STRAIGHT] : [shareAt(x1), shareAt(x2)];
			return { from, to, handles: [first, y1, second, y2], tolerance: toleranceOf(kind, channel) };
		});
		const turn = kind.name === "rotate" ? Math.abs((curves[0]?.to ?? 0) - (curves[0]?.from ?? 0)) : 0;
		if (turn <= LONGEST_TURN && numbers.length === 0) return noCurve;
		const ease = turn <= LONGEST_TURN ? easeOfAll(curves, kind.name === "deform") : undefined;
		if (curve && ease) return writeEase(key.node, curve, ease);
		const points = straightPieces(curves, key.time, next.time);
		if (kind.name === "rotate" && degreesTravelled(points) > MOST_TURNS * 360) {
			const where = `${quote(labelOf(timeline))} of animation ${quote(String(node.path[1]))}`;
			losses.push({ message: `${where} turns over ${MOST_TURNS} times from one key, and now turns the short way.` });
		} else added.set(key, (kind.name === "rotate" ? withShortTurns(points) : points).slice(1, -1));
		return noCurve;
	});
	const [model] = added.keys();
	if (!model) return edits;
	// Keys that have a curve are often broken over lines, which the new ones need not be.
	const layout = layoutBeside((keys.find(({ curve }) => !curve) ?? model).node);
	const separator = insertChildren(node, [""]).text;
	const insertions = Array.from(added, ([key, points]) => {
		const flags = key.node.members().flatMap(({ name, boolean }) => (boolean === undefined ? [] : [[name, boolean]]));
		const texts = points.map(({ time, values }) => {
			const tidied = channels.map((channel, at) => roundedWithin(values[at] ?? 0, toleranceOf(kind, channel)));
			const fields = plainKey({ channels, key: kind.key }, { time, values: tidied }, version);
			return separator + printJson({ ...fields, ...Object.fromEntries(flags) }, layout);
		});
		return { start: key.node.end, end: key.node.end, text: texts.join("") };
	});
	return [...edits, ...insertions.filter(({ text }) => text !== "")];
}

/** The ease of the channel that changes most, if every other follows it closely enough. */
function easeOfAll(curves: readonly Curve[], mayOvershoot: boolean): Handles | undefined {
	const weightOf = ({ from, to, tolerance }: Curve): number => Math.abs(to - from) / tolerance;
	const leader = curves.reduce((most, curve) => (weightOf(curve) > weightOf(most) ? curve : most));
	const [x1, y1, x2, y2] = leader.handles;
	const [first, second] = [
		(y1 - leader.from) / (leader.to - leader.from),
		(y2 - leader.from) / (leader.to - leader.from),
	];
	// Handles that dwarf the change would draw a warning, and blow up as soon as a key is edited.
	const isModest = (share: number): boolean => share >= SHARE_LIMITS.least && share <= SHARE_LIMITS.most;
	if (!mayOvershoot && !(isModest(first) && isModest(second))) return undefined;
	const follows = (curve: Curve): boolean => {
		const { from, to, handles, tolerance } = curve;
		if (curve === leader || (from === to && handles[1] === from && handles[3] === from)) return true;
		const eased = { from, to, handles: [x1, from + (to - from) * first, x2, from + (to - from) * second] as const };
		return [...cornerShares(handles), ...cornerShares(leader.handles)].every(
			(share) => share <= 0 || Math.abs(valueAlong(curve, share) - valueAlong(eased, share)) <= tolerance,
		);
	};
	return curves.every(follows) ? [x1, first, x2, second] : undefined;
}

function writeEase(key: JsonNode, curve: JsonNode, ease: Handles): TextEdit[] {
	const [x1, ...others] = ease.map(tidy);
	const fields = others.flatMap((value, at) =>
		value === Number(at > 0) ? [] : memberText(key, `c${at + 2}`, `${value}`),
	);
	return [replaceValue(curve, String(x1)), ...(fields.length > 0 ? [insertChildren(key, fields)] : [])];
}

function straightPieces(curves: readonly Curve[], start: number, end: number): Point[] {
	const corners = curves.flatMap(({ handles }) => cornerShares(handles)).map((share) => start + share * (end - start));
	const inside = timesBetween(start, end, corners).map((time) => ({
		time,
		values: curves.map((curve) => valueAlong(curve, (time - start) / (end - start))),
	}));
	return simplified(
		[
			{ time: start, values: curves.map(({ from }) => from) },
			...inside,
			{ time: end, values: curves.map(({ to }) => to) },
		],
		curves.map(({ tolerance }) => tolerance),
	);
}

/** There and back, since a curve can swing far past its keys. */
function degreesTravelled(points: readonly Point[]): number {
	const angles = points.map(({ values: [angle = 0] }) => angle);
	return angles.reduce((sum, angle, index) => sum + Math.abs(angle - (angles[index - 1] ?? angle)), 0);
}

/** Cuts each piece of a rotation that is too long for 3.8 to turn it the right way. */
function withShortTurns(points: readonly Point[]): Point[] {
	return points.flatMap((point, index) => {
		const next = points[index + 1] ?? point;
		const [from = 0, to = 0, length] = [point.values[0], next.values[0], next.time - point.time];
		if (Math.abs(to - from) <= LONGEST_TURN) return [point];
		const parts = Math.ceil(Math.abs(to - from) / (LONGEST_TURN - 10));
		const cuts = Array.from({ length: parts - 1 }, (_, cut) => point.time + (length * (cut + 1)) / parts);
		const inside = timesBetween(point.time, next.time, cuts);
		return [point, ...inside.map((time) => ({ time, values: [from + ((to - from) * (time - point.time)) / length] }))];
	});
}
