import * as v from "valibot";
import type { ChannelCurve } from "../../protocol/picture-intents";
import { someNames } from "../names";
import { easesProgress } from "../picture/key-list";
import { defineRefactoring } from "../refactoring";
import { offersOf, whichTimelines } from "./offers";
import { playedOtherwise } from "./played-otherwise";
import { ANIMATION_FIELD, type Outcome, rework, SCOPE_FIELDS, type Scope, type ScopeFields } from "./rework";
import { exactTime, joined, movedBy, SAME_KEY, sliceOf } from "./tracks/cut";
import { paused, playOf, rewound } from "./tracks/sequences";
import { holdsTheSame, isOfMoments, isStepped, type Track, type TrackKey } from "./tracks/track";

export const reverseAnimation = defineRefactoring({
	kind: "reverseAnimation",
	title: "Reverse Animation",
	alsoCalled: "Play Backwards",
	summary: "Makes an animation play backwards: the pose at a time is the old one that long before the end.",
	schema: v.object({ ...ANIMATION_FIELD, ...SCOPE_FIELDS }),
	...offersOf<ScopeFields>([{ label: (subject) => `Reverse ${subject}`, makesVariant: true }]),
	choices: { timelines: whichTimelines },
	plan: (rig, intent) => rework(rig, intent, (subject) => `Reverse ${subject}`, reverse),
});

function reverse(scope: Scope): Outcome {
	if (scope.duration === 0) return { tracks: scope.tracks, sideEffects: [] };
	const tracks = scope.tracks.map((track) => ({ ...track, keys: reversedKeys(track, scope) }));
	const physics = someNames(scope.rig.constraintsByKind.physics.all.map(({ name }) => name));
	const unreversed = physics ? [`Physics cannot run backwards. These will sway after the new motion: ${physics}.`] : [];
	return { tracks, sideEffects: [...unreversed, ...playedOtherwise(tracks)] };
}

function reversedKeys(track: Track, { duration, instant }: Scope): TrackKey[] {
	const mirrored = (key: TrackKey): TrackKey => ({ ...key, time: Math.max(0, exactTime(duration - key.time)) });
	if (isOfMoments(track)) return track.keys.map((key) => mirrored({ ...key, time: Math.max(key.time, 0) })).reverse();
	const keys = sliceOf(track, 0, duration);
	const pieces = keys.map((key, index): TrackKey[] => {
		const start = paused({ ...mirrored(key), curve: "stepped" }, track.count);
		const before = keys[index - 1];
		if (!before) return [start];
		// A key is in force from its own time on. Backwards it is in force until then, so what it replaced is an instant late.
		const late = exactTime(start.time + instant);
		const span = key.time - before.time;
		if (playOf(before).delay > 0) return [start, ...movedBy(rewound(before, span, track.count), late)];
		if (isStepped(track, before) || span < SAME_KEY) return [start, { ...before, time: late, curve: "stepped" }];
		const curve = typeof before.curve === "string" ? before.curve : before.curve.map((it) => backwards(track, it));
		return holdsTheSame(before, key)
			? [{ ...start, curve }]
			: [start, { ...start, time: late, held: before.held, curve }];
	});
	// What comes an instant late after the last key would lengthen the animation.
	const inTime = pieces.reverse().flatMap((piece) => piece.filter(({ time }) => time <= duration));
	return joined(track, inTime);
}

function backwards(track: Track, curve: ChannelCurve): ChannelCurve {
	const [x1, y1, x2, y2] = curve.handles;
	if (easesProgress(track)) return { ...curve, handles: [1 - x2, 1 - y2, 1 - x1, 1 - y1] };
	return { ...curve, from: curve.to, to: curve.from, handles: [1 - x2, y2, 1 - x1, y1] };
}
