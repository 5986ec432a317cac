import { rounded } from "../../core/base/numbers";
import { keysAt, keysIn, pick, type Slip, timelinesIn } from "./slip";

export const DELAY_SLIPS: readonly Slip[] = [
	delayAs(
		"A delay in frames",
		(delay) => Math.max(Math.round(delay * 30), 1),
		(frames) => frames / 30,
	),
	delayAs(
		"A delay in milliseconds",
		(delay) => Math.round(delay * 1000),
		(ms) => ms / 1000,
	),
	delayAs(
		"A delay in frames a second",
		(delay) => Math.round(1 / delay),
		(rate) => 1 / rate,
	),
	onlyKey("A sequence cut off", "sequence-cut-short", ({ count, delay, random }) => [
		{ mode: pick(["once", "loop"], random), delay },
		rounded(count * delay * (0.1 + 0.4 * random())),
	]),
	onlyKey("A looping sequence in an animation of no length", "sequence-cut-short", ({ delay }) => [
		{ mode: "loop", delay },
		0,
	]),
	onlyKey("A `once` key on the last frame", "sequence-starts-at-end", ({ count, delay, random }) => [
		{ mode: pick(["once", "onceReverse"], random), index: count - 1, delay },
		rounded(count * delay),
	]),
];

function playingKeys(animation) {
	const keys = keysIn(timelinesIn(animation).filter(({ kind }) => kind === "sequence"));
	return keys.filter(({ key }) => key.delay > 0 && (key.mode ?? "hold") !== "hold");
}

function delayAs(name, mistype, inSeconds): Slip {
	return {
		name,
		codes: ["delay-longer-than-key"],
		plant({ animation, random }) {
			const place = pick(playingKeys(animation), random);
			if (!place) return undefined;
			place.key.delay = mistype(place.key.delay);
			const { path, index, key } = place;
			const isUndone = (fixed) => Math.abs(keysAt(fixed, path)[index].delay - inSeconds(key.delay)) < 0.001;
			return { at: [...path, index], isUndone };
		},
	};
}

/** The animation becomes one key for one of its sequences, and a bone's key that gives it a length. */
function onlyKey(name, code, keyAndLength): Slip {
	return {
		name,
		codes: [code],
		plant({ rig, animation, random }) {
			const place = pick(playingKeys(animation), random);
			if (!place) return undefined;
			const [, skin, slot, attachment] = place.path;
			const { count } = rig.skins.find((it) => it.name === skin).attachments[slot][attachment].sequence;
			const [key, time] = keyAndLength({ count, delay: place.key.delay, random });
			for (const group of Object.keys(animation)) delete animation[group];
			animation.attachments = { [skin]: { [slot]: { [attachment]: { sequence: [key] } } } };
			if (time > 0) animation.bones = { [rig.bones[0].name]: { rotate: [{}, { time }] } };
			const isUndone = (fixed) => {
				const timelines = timelinesIn(fixed);
				const { index = 0, delay } = timelines.find(({ kind }) => kind === "sequence").keys[0];
				const length = Math.max(...keysIn(timelines).map((it) => it.key.time ?? 0));
				return index === 0 && length >= delay * (count - 1);
			};
			return { at: place.path, isUndone };
		},
	};
}
