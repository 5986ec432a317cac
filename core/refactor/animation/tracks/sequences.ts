import { frameAfter, type SequenceMode } from "../../../rig/sequence";
import { newKey, type State, type TrackKey } from "./track";

/** What a sequence key does. Its `delay` is 0 when it holds. */
interface Play {
	readonly mode: SequenceMode;
	readonly firstFrame: number;
	readonly delay: number;
}

export function playOf({ held: { mode = "hold", index = 0, delay = 0 } }: State): Play {
	return { mode: mode as SequenceMode, firstFrame: Math.trunc(Number(index)), delay: Number(delay) };
}

/** The keys that carry on from `time` as `key` would have. A frame that is under way is held for the rest of its delay. */
export function resumed(key: TrackKey, time: number, count: number): TrackKey[] {
	const play = playOf(key);
	const steps = Math.floor((time - key.time + SAME_MOMENT) / play.delay);
	const start = key.time + steps * play.delay;
	if (time - start < SAME_MOMENT) return [newKey(time, forwardFrom(play, steps, count))];
	const rest = newKey(start + play.delay, forwardFrom(play, steps + 1, count));
	return [newKey(time, heldAt(play, steps, count)), rest];
}

/** The keys that show, from time 0, the frames that `key` shows in `span` seconds, last first. */
export function rewound(key: TrackKey, span: number, count: number): TrackKey[] {
	const play = playOf(key);
	const begun = Math.ceil((span - SAME_MOMENT) / play.delay) - 1;
	const steps = Math.max(0, play.mode.startsWith("once") ? Math.min(begun, count - 1 - play.firstFrame) : begun);
	const lastShownFor = span - steps * play.delay;
	if (steps === 0) return [newKey(0, heldAt(play, 0, count))];
	if (Math.abs(lastShownFor - play.delay) < SAME_MOMENT) return [newKey(0, backwardFrom(play, steps, count))];
	return [newKey(0, heldAt(play, steps, count)), newKey(lastShownFor, backwardFrom(play, steps - 1, count))];
}

/** A key that holds the frame which this one starts on. Keys of other timelines stay as they are. */
export function paused(key: TrackKey, count: number): TrackKey {
	return playOf(key).delay > 0 ? { ...key, ...heldAt(playOf(key), 0, count) } : key;
}

/** In seconds. */
const SAME_MOMENT = 2e-6;

function heldAt(play: Play, steps: number, count: number): State {
	return { values: [], held: { mode: "hold", index: frameAfter(play, steps, count) } };
}

function forwardFrom(play: Play, steps: number, count: number): State {
	return playingAt(play, play.firstFrame + steps, count);
}

function backwardFrom(play: Play, steps: number, count: number): State {
	const position = play.firstFrame + steps;
	if (play.mode.startsWith("pingpong")) return playingAt(play, -position, count);
	return playingAt(turnedRound(play), count - 1 - (position % count), count);
}

/** `position` may be anywhere in the mode's cycle, while a key's `index` must be one of the frames. */
function playingAt(play: Play, position: number, count: number): State {
	const { mode, delay } = play;
	const last = count - 1;
	if (last === 0 || (mode.startsWith("once") && position >= last))
		return heldAt({ ...play, firstFrame: last }, 0, count);
	const cycle = mode.startsWith("pingpong") ? 2 * last : count;
	const index = ((position % cycle) + cycle) % cycle;
	return index > last
		? playingAt(turnedRound(play), index - last, count)
		: { values: [], held: { mode, index, delay } };
}

function turnedRound(play: Play): Play {
	const mode = play.mode.endsWith("Reverse") ? play.mode.replace("Reverse", "") : `${play.mode}Reverse`;
	return { ...play, mode: mode as SequenceMode };
}
