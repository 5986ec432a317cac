import { rounded } from "../../core/base/numbers";
import { keysAt, keysIn, pick, type Slip, timelinesIn } from "./slip";

const TIME_CODES = ["times-in-other-unit", "time-too-large", "keys-out-of-order"];

export const MOTION_SLIPS: readonly Slip[] = [
	timesIn("milliseconds", "an animation"),
	timesIn("milliseconds", "one timeline"),
	timesIn("frames", "an animation"),
	timesIn("frames", "one timeline"),
	largeTime("One time ×10, on a last key", [10], ({ next }) => !next),
	largeTime("One time ×10, on another key", [10], ({ next }) => next),
	largeTime("One time ×100 or ×1000", [100, 1000], () => true),
	{ name: "A rotate key 360 off", codes: ["rotation-off-by-a-turn"], plant: addTurn },
	{ name: "A loop that one timeline does not close", codes: ["loop-does-not-close"], plant: openLoop },
	largeMove("A move without its decimal point", (value) => Number(String(value).replace(".", ""))),
	...[10, 100, 1000].map((factor) => largeMove(`A move ×${factor}`, (value) => rounded(value * factor))),
];

/** Whoever writes the times so may do the same to handles and delays, or not; and may round milliseconds, or not. */
function timesIn(unit, scope): Slip {
	return {
		name: `Times in ${unit}, in ${scope}`,
		codes: TIME_CODES,
		plant({ rig, animation, random }) {
			const timed = timelinesIn(animation).filter(({ keys }) => keys.at(-1)?.time > 0);
			if (timed.length === 0) return undefined;
			const chosen = scope === "one timeline" ? [pick(timed, random)] : timelinesIn(animation);
			const perSecond = unit === "frames" ? (rig.skeleton.fps ?? 30) : 1000;
			const decimals = unit === "frames" ? 2 : pick([0, 1], random);
			const convert = (seconds) => rounded(seconds * perSecond, decimals);
			const convertsAll = random() < 0.5;
			for (const { key } of keysIn(chosen)) {
				if (key.time) key.time = convert(key.time);
				if (convertsAll && key.delay) key.delay = convert(key.delay);
				if (convertsAll && Array.isArray(key.curve)) key.curve = key.curve.map((it, at) => (at % 2 ? it : convert(it)));
			}
			return { at: scope === "one timeline" && timed.length > 1 ? chosen[0].path : [] };
		},
	};
}

function largeTime(name, factors, applies): Slip {
	return {
		name,
		codes: TIME_CODES,
		plant({ animation, random }) {
			const place = pick(
				keysIn(timelinesIn(animation)).filter((it) => it.key.time > 0 && applies(it)),
				random,
			);
			if (!place) return undefined;
			place.key.time = rounded(place.key.time * pick(factors, random));
			return { at: place.path };
		},
	};
}

/** It is no mistake in 3.8, which turns the short way, or on a key that is only jumped to and from. */
function addTurn({ rig, animation, random }) {
	const rotations = timelinesIn(animation).filter(({ kind }) => kind === "rotate");
	const blends = (key, next) => key && next && key.curve !== "stepped";
	const place = pick(
		keysIn(rotations).filter(({ previous, key, next }) => blends(previous, key) || blends(key, next)),
		random,
	);
	if (!place || rig.skeleton.spine.startsWith("3.")) return undefined;
	const { key, path, index } = place;
	key.value = rounded((key.value ?? 0) + pick([-360, 360], random));
	return { at: [...path, index] };
}

/** In an animation whose bones all end as they start, one timeline loses its last key, or ends on another key's value. */
function openLoop({ animation, random }) {
	const moving = timelinesIn(animation).filter(
		({ path, kind, keys }) => path[0] === "bones" && keys.some((key) => differ(kind, key, keys[0])),
	);
	if (moving.length < 2 || moving.some(({ kind, keys }) => differ(kind, keys[0], keys.at(-1)))) return undefined;
	const { path, kind, keys } = pick(moving, random);
	const { time } = keys.pop();
	if (random() < 0.5 && differ(kind, keys[0], keys.at(-1))) delete keys.at(-1).curve;
	else {
		const others = keys.filter((key) => differ(kind, key, keys[0]));
		keys.push({ ...pick(others, random), time, curve: undefined });
	}

	return { at: path, isUndone: (fixed) => !differ(kind, keysAt(fixed, path)[0], keysAt(fixed, path).at(-1)) };
}

/** By enough to see: a unit, a degree, or a fiftieth of the scale. */
function differ(kind, a, b) {
	const [absent, least] = kind.startsWith("scale") ? [1, 0.02] : [0, 1];
	return ["x", "y", "value", "angle"].some((field) => {
		const change = Math.abs((a[field] ?? absent) - (b[field] ?? absent));
		return (kind === "rotate" ? Math.min(change % 360, 360 - (change % 360)) : change) >= least;
	});
}

/** Any number of a translate key that is 1 or more in size. */
function largeMove(name, mistype): Slip {
	return {
		name,
		codes: ["move-too-large"],
		plant({ animation, random }) {
			const places = keysIn(timelinesIn(animation).filter(({ kind }) => kind.startsWith("translate")))
				.flatMap((place) => ["x", "y", "value"].map((field) => ({ ...place, field, value: place.key[field] })))
				.filter(({ value }) => Math.abs(value) >= 1 && mistype(value) !== value);
			const place = pick(places, random);
			if (!place) return undefined;
			place.key[place.field] = mistype(place.value);
			return { at: [...place.path, place.index] };
		},
	};
}
