import * as v from "valibot";
import { clamped, rounded } from "../../base/numbers";
import { type FieldsOf, field, NUMBER } from "../../protocol/intent-fields";
import { defineRefactoring } from "../refactoring";
import { offersOf, whichTimelines } from "./offers";
import { ANIMATION_FIELD, noticeOn, type Outcome, rework, SCOPE_FIELDS, type Scope } from "./rework";
import { DEFORM_DECIMALS } from "./tracks/cut";
import { isOfMoments, mapValues, type Track } from "./tracks/track";

const SCHEMA = v.object({
	...ANIMATION_FIELD,
	strength: field(
		v.pipe(NUMBER, v.minValue(-100, "-100 or more"), v.maxValue(100, "100 or less")),
		"How many times as far from the setup pose the keys go: 0.5 is half as strong.",
	),
	...SCOPE_FIELDS,
});

export const scaleStrength = defineRefactoring({
	kind: "scaleStrength",
	title: "Scale Animation Strength",
	alsoCalled: "Exaggerate, Tone Down",
	summary: "Scales how far an animation's keys, curves and deforms are from the setup pose.",
	schema: SCHEMA,
	...offersOf<FieldsOf<typeof SCHEMA>>([{ label: (subject) => `Scale the strength of ${subject}`, ask: ["strength"] }]),
	choices: { timelines: whichTimelines },
	plan: (rig, intent) =>
		rework(
			rig,
			intent,
			(subject) => `Scale the strength of ${subject} by ${intent.strength}`,
			(scope) => scale(scope, intent.strength),
		),
});

function scale({ tracks }: Scope, strength: number): Outcome {
	if (strength === 1) return { tracks, sideEffects: [] };
	const limited = new Set<Track>();
	const scaled = tracks.map((track): Track => {
		if (track.kind.name === "deform") return scaledDeform(track, strength);
		if (track.kind.channels.length === 0) return track;
		const ranges = track.kind.channels.map((_, channel) => rangeOf(track, channel));
		return mapValues(track, (values) =>
			values.map((value, at) => {
				const [setup = 0, [least, most] = UNLIMITED] = [track.setup.values[at], ranges[at]];
				const wanted = setup + (value - setup) * strength;
				// What was past the range already, as a handle may be, is let be as far past.
				const allowed = clamped(wanted, Math.min(least, value, setup), Math.max(most, value, setup));
				if (Math.abs(allowed - wanted) > 1e-6) limited.add(track);
				return allowed;
			}),
		);
	});
	const unscaled = tracks.filter((track) => track.kind.channels.length === 0 && !isOfMoments(track));
	const sideEffects = [
		...noticeOn(unscaled, (timelines) => `There is no amount to scale in ${timelines}, whose keys stay.`),
		...noticeOn([...limited], (timelines) => `Values stop at the end of their range in ${timelines}.`),
	];
	return { tracks: scaled, sideEffects };
}

function scaledDeform(track: Track, strength: number): Track {
	const keys = track.keys.map(({ run, ...key }) => ({
		...key,
		run: run && { ...run, numbers: run.numbers.map((it) => rounded(it * strength, DEFORM_DECIMALS)) },
	}));
	return { ...track, keys };
}

type Range = readonly [least: number, most: number];

const UNLIMITED: Range = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

function rangeOf({ kind, path }: Track, channel: number): Range {
	const field = kind.channels[channel]?.field ?? "";
	const setting = field === "value" ? kind.name : field;
	if (path[0] === "slots" || /^(mix|inertia|damping)/.test(setting)) return [0, 1];
	if (setting === "mass") return [LEAST_MASS, Number.POSITIVE_INFINITY];
	return /^(softness|strength|time)$/.test(setting) ? [0, Number.POSITIVE_INFINITY] : UNLIMITED;
}

/** A mass of 0 makes the pose NaN. */
const LEAST_MASS = 0.1;
