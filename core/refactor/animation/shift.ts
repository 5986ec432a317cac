import * as v from "valibot";
import { counted } from "../../base/wording";
import { type FieldsOf, field, NUMBER } from "../../protocol/intent-fields";
import type { Refusal } from "../../protocol/intents";
import { someNames } from "../names";
import { defineRefactoring, type PickList } from "../refactoring";
import { closedOn } from "./close-loop";
import { offersOf, whichTimelines } from "./offers";
import { playedOtherwise } from "./played-otherwise";
import { ANIMATION_FIELD, noticeOn, type Outcome, rework, SCOPE_FIELDS, type Scope } from "./rework";
import { exactTime, inForceFrom, joined, movedBy, SAME_KEY, sliceOf } from "./tracks/cut";
import { paused, playOf } from "./tracks/sequences";
import { isOfMoments, isSameShape, isStepped, mapValues, type Track, type TrackKey } from "./tracks/track";

/** In seconds. A runtime's times are coarser than a frame of 240 a second not far beyond this. */
const FURTHEST = 10_000;

const SCHEMA = v.object({
	...ANIMATION_FIELD,
	by: field(
		v.pipe(NUMBER, v.minValue(-FURTHEST, `-${FURTHEST} or more`), v.maxValue(FURTHEST, `${FURTHEST} or less`)),
		"How many seconds later the keys come, or earlier when below 0.",
	),
	wrap: v.optional(field(v.boolean(), "Whether what passes one end comes in at the other, as suits a loop.")),
	smooth: v.optional(
		field(v.boolean(), "Whether a curve that is cut becomes two curves, about 1% off, in place of exact linear keys."),
	),
	...SCOPE_FIELDS,
});
type Fields = FieldsOf<typeof SCHEMA>;

export const shiftAnimation = defineRefactoring({
	kind: "shiftAnimation",
	title: "Shift Animation in Time",
	alsoCalled: "Offset, Delay",
	summary: "Moves an animation's keys later or earlier, or round its loop.",
	schema: SCHEMA,
	...offersOf<Fields>([
		{ label: (subject) => `Shift ${subject} in time`, ask: ["by"] },
		{ label: (subject) => `Shift ${subject} round its loop`, known: { wrap: true }, ask: ["by", "smooth"] },
	]),
	choices: { timelines: whichTimelines, smooth: howToCut },
	plan: (rig, intent) =>
		rework(
			rig,
			intent,
			(subject) => `Shift ${subject} by ${intent.by} s`,
			(scope) => (intent.wrap ? wrap : shift)(scope, intent),
		),
});

function howToCut(): PickList<boolean> {
	const options = [
		{ label: "Keep the poses exactly", description: "The curve becomes linear keys", value: false },
		{ label: "Split it into two curves", description: "Fewer keys, about 1% of its change off", value: true },
	];
	return { prompt: "What becomes of a curve that is cut?", options };
}

function shift({ tracks, instant }: Scope, { by, smooth }: Fields): Outcome | Refusal {
	const end = tracks.reduce((latest, { keys }) => Math.max(latest, keys.at(-1)?.time ?? 0), 0);
	if (Math.abs(by) < instant) return { tracks, sideEffects: [] };
	if (by > 0) return { tracks: tracks.map((it) => delayed(it, by)), duration: exactTime(end + by), sideEffects: [] };
	if (-by > end) return { refusal: `The keys end at ${end} s, so a shift by ${by} s would leave nothing.` };
	const isLost = ({ time }: TrackKey): boolean => time < -by - SAME_KEY;
	const moved = tracks.map((track) => {
		const { keys } = track;
		if (isOfMoments(track) || !keys.some(isLost)) return { ...track, keys: keys.filter((key) => !isLost(key)) };
		const rest = sliceOf(track, -by, Math.max(-by, keys.at(-1)?.time ?? 0, isPlaying(track) ? end : 0), smooth);
		return { ...track, keys: track.kind.name === "sequence" ? joined(track, rest) : rest };
	});
	const shifted = moved.map((track) => ({ ...track, keys: movedBy(track.keys, by).map(notBeforeStart) }));
	const lost = tracks.reduce((count, { keys }) => count + keys.filter(isLost).length, 0);
	const events = tracks.flatMap(({ kind, keys }) => (kind.name === "events" ? keys.filter(isLost) : []));
	const fired = events.length > 0 ? `, and the events ${someNames(events.map(({ held }) => String(held.name)))}` : "";
	const cutOff =
		lost > 0 ? [`The first ${-by} s are cut off, with ${counted(lost - events.length, "key")}${fired}.`] : [];
	return { tracks: shifted, duration: exactTime(end + by), sideEffects: [...cutOff, ...playedOtherwise(shifted, -by)] };
}

function isPlaying({ keys }: Track): boolean {
	return keys.some((key) => playOf(key).delay > 0);
}

function notBeforeStart(key: TrackKey): TrackKey {
	return key.time < SAME_KEY ? { ...key, time: 0 } : key;
}

/** The pose that it starts with holds until the keys come. */
function delayed(track: Track, by: number): Track {
	const shown = track.keys[0]?.time === 0 && !isOfMoments(track) ? inForceFrom(track.keys, 0) : [];
	const [first] = shown;
	if (!first) return { ...track, keys: movedBy(track.keys, by) };
	const keys = movedBy(shown, by);
	const staysPut = (isStepped(track, first) || keys.length === 1) && playOf(first).delay === 0;
	const wait = paused({ ...first, curve: "stepped" }, track.count);
	return { ...track, keys: staysPut ? keys.with(0, first) : [wait, ...keys] };
}

function wrap({ tracks, duration, instant }: Scope, { by: asked, smooth }: Fields): Outcome | Refusal {
	if (duration === 0) return { refusal: "The animation has no length, so there is no loop to go round." };
	const by = exactTime(((asked % duration) + duration) % duration);
	const cut = exactTime(duration - by);
	if (by < 2 * instant || cut < 2 * instant) return { tracks, sideEffects: [] };
	const jumping: Track[] = [];
	const wrapped = tracks.map((track): Track => {
		if (isOfMoments(track)) {
			const comesRound = ({ time }: TrackKey): boolean => time > cut - SAME_KEY;
			const [tail, head] = [track.keys.filter(comesRound), track.keys.filter((key) => !comesRound(key))];
			return { ...track, keys: [...movedBy(tail, -cut), ...movedBy(head, by)].map(notBeforeStart) };
		}
		const tail = movedBy(sliceOf(track, cut, duration, smooth), -cut).map(notBeforeStart);
		const head = carriedOn({ ...track, keys: movedBy(sliceOf(track, 0, cut, smooth), by) }, tail.at(-1));
		const [before, end, start] = [tail.at(-2), tail.at(-1), head[0]];
		if (!end || !start || isSameShape(end, start)) return { ...track, keys: joined(track, [...tail, ...head]) };
		jumping.push(track);
		const arrival = before && !isStepped(track, before) ? exactTime(by - instant) : by;
		return { ...track, keys: joined(track, [...tail.with(-1, { ...end, time: arrival, curve: "stepped" }), ...head]) };
	});
	const seam = noticeOn(
		jumping,
		(timelines) => `The loop does not close in ${timelines}. That jump is now at ${by} s.`,
	);
	return { tracks: wrapped, sideEffects: [...seam, ...playedOtherwise(wrapped, cut)] };
}

/** A bone that ends whole turns from where it starts goes on from there, and does not spin back. */
function carriedOn(head: Track, end: TrackKey | undefined): readonly TrackKey[] {
	const [start] = head.keys;
	const turned = start && end && closedOn(head, start, end);
	if (!turned || head.kind.name !== "rotate" || !isSameShape(turned, end)) return head.keys;
	const turns = (turned.values[0] ?? 0) - (start.values[0] ?? 0);
	return mapValues(head, ([angle = 0]) => [angle + turns]).keys;
}
