import * as v from "valibot";
import { type FieldsOf, field, SECONDS } from "../../protocol/intent-fields";
import type { Refusal } from "../../protocol/intents";
import { SAME_TIME } from "../../rig/frames";
import { closingHandle } from "../../rules/motion/key-edits";
import { easesProgress } from "../picture/key-list";
import { defineRefactoring } from "../refactoring";
import { offersOf, whichTimelines } from "./offers";
import { ANIMATION_FIELD, noticeOn, type Outcome, rework, SCOPE_FIELDS, type Scope } from "./rework";
import { exactTime, joined, sliceOf } from "./tracks/cut";
import { paused, playOf } from "./tracks/sequences";
import { isOfMoments, isSameState, newKey, type State, type Track, type TrackKey } from "./tracks/track";

const SCHEMA = v.object({
	...ANIMATION_FIELD,
	over: v.optional(
		field(
			v.pipe(SECONDS, v.maxValue(10_000, "10000 or less")),
			"How many seconds to add for the way back to the start. Without it, the last keys change.",
		),
	),
	...SCOPE_FIELDS,
});
type Fields = FieldsOf<typeof SCHEMA>;

export const closeLoop = defineRefactoring({
	kind: "closeLoop",
	title: "Close Animation Loop",
	summary: "Makes every timeline end as it starts, so that the animation repeats with no jump.",
	schema: SCHEMA,
	...offersOf<Fields>([
		{ label: (subject) => `Close the loop of ${subject}` },
		{ label: (subject) => `Close the loop of ${subject} in added time`, ask: ["over"], isRare: true },
	]),
	choices: { timelines: whichTimelines },
	plan: (rig, intent) =>
		rework(
			rig,
			intent,
			(subject) => `Close the loop of ${subject}`,
			(scope) => close(scope, intent.over ?? 0),
		),
});

/** The state that a track must end in to look as it does at `start`. A rotation keeps the whole turns of `end`. */
export function closedOn({ kind }: Track, start: State, end: State): State {
	const { values, held, run } = start;
	if (kind.name !== "rotate") return { values, held, run };
	const [[from = 0], [to = 0]] = [values, end.values];
	return { values: [from + 360 * Math.round((to - from) / 360)], held };
}

function close({ tracks, duration }: Scope, over: number): Outcome | Refusal {
	if (over > 0 && over < SAME_TIME) return { refusal: `The way back needs at least ${SAME_TIME} s.` };
	const overwritten: Track[] = [];
	const closed = tracks.map((track): Track => {
		const last = track.keys.at(-1);
		if (!last || isOfMoments(track)) return track;
		const [start = last, end = last] = [0, duration].map((time) => stillAt(track, time));
		const meant = closedOn(track, start, end);
		const playsOn = over > 0 && playOf(last).delay > 0;
		if (isSameState(meant, end) && !playsOn) return track;
		// The last key's curve has led nowhere so far, and may be anything.
		const leadingOn = (keys: readonly TrackKey[], time: number): Track => {
			const from = { ...(keys.at(-1) ?? last), curve: "linear" } as const;
			const all = [...keys.with(-1, from), newKey(time, meant)];
			return { ...track, keys: track.kind.name === "sequence" ? joined(track, all) : all };
		};
		if (over > 0) return leadingOn(sliceOf(track, track.keys[0]?.time ?? 0, duration), exactTime(duration + over));
		if (last.time < duration - SAME_TIME) return leadingOn(track.keys, duration);
		overwritten.push(track);
		return withLastKey(track, { ...last, ...meant });
	});
	const isChanged = closed.some((track, index) => track !== tracks[index]);
	return {
		tracks: closed,
		duration: isChanged ? exactTime(duration + over) : duration,
		sideEffects: noticeOn(overwritten, (timelines) => `The last key's values are replaced in ${timelines}.`),
	};
}

function stillAt(track: Track, time: number): State | undefined {
	const key = sliceOf(track, time, time).at(-1);
	return key && paused(key, track.count);
}

/** The curve into it follows as it does in the fix of `loop-does-not-close`. */
function withLastKey(track: Track, last: TrackKey): Track {
	const keys = track.keys.with(-1, last);
	const before = keys.at(-2);
	if (!before || typeof before.curve === "string" || easesProgress(track)) return { ...track, keys };
	const curve = before.curve.map((channel, at) => {
		const [[x1, y1, x2, y2], to] = [channel.handles, last.values[at] ?? 0];
		return { ...channel, to, handles: [x1, y1, x2, closingHandle(y2, channel.to, to)] as const };
	});
	return { ...track, keys: keys.with(-2, { ...before, curve }) };
}
