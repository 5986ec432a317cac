import * as v from "valibot";
import { counted } from "../../base/wording";
import { type FieldsOf, field, NUMBER } from "../../protocol/intent-fields";
import { durationOf } from "../../rig/timelines";
import { defineRefactoring } from "../refactoring";
import { allowancesOf } from "./allowances";
import { offersOf, whichTimelines } from "./offers";
import { ANIMATION_FIELD, noticeOn, type Outcome, rework, SCOPE_FIELDS, type Scope } from "./rework";
import { cornersOf } from "./tracks/cut";
import { LONGEST_TURN } from "./tracks/key-changes";
import { playOf } from "./tracks/sequences";
import {
	extentOf,
	holdsTheSame,
	isOfMoments,
	isSameShape,
	isSameState,
	isStepped,
	numberAt,
	SAME_VALUE,
	type Track,
	type TrackKey,
	turnsShortWay,
} from "./tracks/track";

const SCHEMA = v.object({
	...ANIMATION_FIELD,
	tolerance: v.optional(
		field(
			v.pipe(NUMBER, v.minValue(0, "0 or more")),
			"How far any bone or vertex may move, in the skeleton's units, such as 0.5. Without it, 0.",
		),
	),
	...SCOPE_FIELDS,
});
type Fields = FieldsOf<typeof SCHEMA>;

export const removeIdleKeys = defineRefactoring({
	kind: "removeIdleKeys",
	title: "Remove Keys That Change Nothing",
	alsoCalled: "Clean Up, Simplify, Reduce Keys",
	summary: "Removes the keys without which no bone or vertex moves by more than a tolerance.",
	schema: SCHEMA,
	...offersOf<Fields>([{ label: (subject) => `Remove keys that change nothing from ${subject}`, ask: ["tolerance"] }]),
	choices: { timelines: whichTimelines },
	*plan(rig, intent) {
		let removed = 0;
		const title = (subject: string): string => `Remove ${counted(removed, "key")} from ${subject}`;
		return yield* rework(rig, intent, title, (scope) => {
			const outcome = thinOut(scope, intent.tolerance ?? 0);
			removed = outcome.tracks.reduce((count, { keys, written }) => count + written.length - keys.length, 0);
			return outcome;
		});
	},
});

function thinOut(scope: Scope, tolerance: number): Outcome {
	const allowanceOf = tolerance > 0 ? allowancesOf(scope, tolerance) : () => undefined;
	const straightened = scope.tracks.map((track) =>
		isOfMoments(track) ? track : straighten(withoutRepeats(track), allowanceOf(track) ?? []),
	);
	const trimmed = straightened.map(withoutIdleEnd);
	// One key at the end stays, since it gives the animation its length.
	const lasts = ({ keys }: Track): boolean => keys.at(-1)?.time === scope.duration;
	const holder =
		trimmed.some(lasts) || durationOf(scope.others) === scope.duration ? -1 : straightened.findIndex(lasts);
	const tracks = scope.tracks.map((track, index) => {
		const thinned = (index === holder ? straightened : trimmed)[index];
		return thinned && thinned.keys.length < track.keys.length ? thinned : track;
	});
	const exact = tracks.filter(
		(track) =>
			tolerance > 0 &&
			track.keys.length > 2 &&
			(track.path[0] === "bones" || track.setup.run) &&
			track.kind.channels.length > 0 &&
			!allowanceOf(track),
	);
	const sideEffects = noticeOn(
		exact,
		(timelines) =>
			`A constraint or an inherit mode could magnify a small change in ${timelines}, so the tolerance there is 0.`,
	);
	return { tracks, sideEffects };
}

/** Whether nothing changes from one key up to the next. */
function isStill(track: Track, key: TrackKey, next: TrackKey): boolean {
	if (isStepped(track, key)) return playOf(key).delay === 0;
	return isSameShape(key, next) && cornersOf(track, key, next).every((corner) => isSameShape(corner, key));
}

/** Without the keys that only go on holding what is held. */
function withoutRepeats(track: Track): Track {
	const keys: TrackKey[] = [];
	for (const [index, key] of track.keys.entries()) {
		const [before, next] = [keys.at(-1), track.keys[index + 1]];
		if (before && next && isSameState(before, key) && isStill(track, before, key) && isStill(track, key, next)) {
			const isLevel = before.curve === "linear" && isSameShape(key, next);
			if (!isLevel) keys[keys.length - 1] = { ...before, curve: "stepped" };
		} else keys.push(key);
	}
	return { ...track, keys };
}

function withoutIdleEnd(track: Track): Track {
	const [before, last] = [track.keys.at(-2), track.keys.at(-1)];
	const isIdle = before && last && !isOfMoments(track) && isSameState(before, last) && isStill(track, before, last);
	return isIdle ? { ...track, keys: track.keys.slice(0, -1) } : track;
}

/**
 * Joins keys by straight lines that stay within each channel's allowance of all that they replace. The slopes from a
 * kept key that pass near enough to every point so far form a range, which only narrows, so each key is seen once.
 */
function straighten(track: Track, allowance: readonly number[]): Track {
	const { keys } = track;
	if (keys.length < 3 || track.kind.channels.length === 0) return track;
	const { start, length } = track.setup.run ? extentOf(keys) : { start: 0, length: track.kind.channels.length };
	const numberOf = ({ run, values }: TrackKey, at: number): number =>
		run ? numberAt(run, start + at) : (values[at] ?? 0);
	const [least, most] = [new Float64Array(length), new Float64Array(length)];

	/** Narrows the slopes from `from` to those that pass by `point`. */
	const passBy = (from: TrackKey, point: TrackKey): void => {
		const span = point.time - from.time;
		for (let at = 0; at < length && span > 0; at++) {
			const [rise, slack] = [
				numberOf(point, at) - numberOf(from, at),
				(allowance[point.run ? 0 : at] ?? 0) + SAME_VALUE,
			];
			least[at] = Math.max(least[at] ?? 0, (rise - slack) / span);
			most[at] = Math.min(most[at] ?? 0, (rise + slack) / span);
		}
	};
	const passAlong = (from: TrackKey, key: TrackKey, next: TrackKey): void => {
		for (const corner of cornersOf(track, key, next)) passBy(from, corner);
		if (key.curve === "stepped") passBy(from, { ...key, time: next.time });
	};
	const reaches = (from: TrackKey, to: TrackKey): boolean =>
		least.every((lowest, at) => {
			const rise = numberOf(to, at) - numberOf(from, at);
			const slope = rise / (to.time - from.time);
			return slope >= lowest && slope <= (most[at] ?? 0) && !(turnsShortWay(track) && Math.abs(rise) >= LONGEST_TURN);
		});

	const kept: TrackKey[] = [];
	for (let first = 0, from = keys[0]; from; from = keys[first]) {
		least.fill(Number.NEGATIVE_INFINITY);
		most.fill(Number.POSITIVE_INFINITY);
		let end = first + 1;
		for (let index = first; ; index++) {
			const [key, next] = [keys[index], keys[index + 1]];
			if (!key || !next || next.time <= key.time || !holdsTheSame(from, key)) break;
			passAlong(from, key, next);
			if (index > first && !reaches(from, next)) break;
			end = index + 1;
		}
		kept.push(end > first + 1 ? { ...from, curve: "linear" } : from);
		first = end;
	}
	return { ...track, keys: kept };
}
