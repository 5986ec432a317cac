import { rounded } from "../../core/base/numbers";
import { keysAt, keysIn, pick, type Slip, timelinesIn } from "./slip";

const STALE = ["curve-handle-outside-segment", "curve-handles-left-behind"];

// A deform's curve runs from 0 to 1 as a CSS ease does, so there one is only a matter of handles in the wrong place.
export const CURVE_SLIPS: readonly Slip[] = [
	{ name: "Handles left by a retimed timeline", codes: STALE, plant: retime },
	{ name: "Handles left by a moved key", codes: STALE, plant: moveKey },
	{ name: "Handles left by a deleted key", codes: STALE, plant: deleteKey },
	pastedEase(
		"A CSS ease on a first key",
		"curve-in-fractions",
		({ kind, key, index }) => index === 0 && key.curve.length === 4 && kind !== "deform",
	),
	pastedEase("A four-number ease on several channels", "invalid-curve", ({ key }) => key.curve.length > 4),
];

const isBezier = (key) => Array.isArray(key?.curve);
const timeOf = (key) => key.time ?? 0;

function retime({ animation, random }) {
	const timeline = pick(
		timelinesIn(animation).filter(({ keys }) => keys.some(isBezier)),
		random,
	);
	if (!timeline) return undefined;
	const factor = pick([0.25, 0.5, 2, 4], random);
	for (const key of timeline.keys) if (key.time) key.time = rounded(key.time * factor);
	return { at: timeline.path, isUndone: hasHandlesInPlace(timeline.path) };
}

/** To any other frame between its neighbours. A last key may go as far beyond as it is from the key before. */
function moveKey({ animation, random }) {
	const places = keysIn(timelinesIn(animation)).filter(
		({ key, previous }) => isBezier(previous) || (previous && isBezier(key)),
	);
	const place = pick(places, random);
	if (!place) return undefined;
	const { key, previous, next, path } = place;
	const [from, now] = [previous, key].map((it) => Math.round(timeOf(it) * 30));
	const to = next ? Math.round(next.time * 30) : 2 * now - from + 1;
	const frames = Array.from({ length: to - from - 1 }, (_, step) => from + 1 + step).filter((frame) => frame !== now);
	if (frames.length === 0) return undefined;
	key.time = rounded(pick(frames, random) / 30);
	return { at: path, isUndone: hasHandlesInPlace(path) };
}

function deleteKey({ animation, random }) {
	const places = keysIn(timelinesIn(animation)).filter(({ previous, next }) => next && isBezier(previous));
	const place = pick(places, random);
	if (!place) return undefined;
	place.keys.splice(place.index, 1);
	return { at: place.path, isUndone: hasHandlesInPlace(place.path) };
}

const CSS_EASES = [
	[0.25, 0.1, 0.25, 1],
	[0.42, 0, 1, 1],
	[0, 0, 0.58, 1],
	[0.42, 0, 0.58, 1],
	[0.25, 0, 0.75, 1],
	[0.34, 1.56, 0.64, 1],
];

function pastedEase(name, code, applies): Slip {
	return {
		name,
		codes: [code],
		plant({ animation, random }) {
			const places = keysIn(timelinesIn(animation)).filter((it) => isBezier(it.key) && applies(it));
			const place = pick(places, random);
			if (!place) return undefined;
			const { path, index, key, next } = place;
			const [ease, { length }] = [pick(CSS_EASES, random), key.curve];
			key.curve = ease;
			const meant = timeOf(key) + ease[2] * (next.time - timeOf(key));
			const isUndone = (fixed) => {
				const { curve } = keysAt(fixed, path)[index];
				return curve.length === length && Math.abs(curve[2] - meant) < 0.001;
			};
			return { at: [...path, index], isUndone };
		},
	};
}

function hasHandlesInPlace(path) {
	return (fixed) =>
		keysIn([{ keys: keysAt(fixed, path) }]).every(
			({ key, next }) =>
				!isBezier(key) || key.curve.every((x, at) => at % 2 || (x > timeOf(key) - 0.002 && x < next.time + 0.002)),
		);
}
