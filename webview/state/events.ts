import { computed, effect, untracked } from "@preact/signals";
import type { EventKey } from "../../runtime/description";
import { isLayerOn } from "../../runtime/playback/layers";
import { clock } from "./clock";
import { tracks } from "./layers";
import { loadedRig } from "./loaded-rig";
import { duration, loop, speed } from "./playback";
import { perRig } from "./remembered";
import { animation, playing, time } from "./selection";
import { loadSounds, playSound, soundOn, stopSounds } from "./sounds";

const LOG_LENGTH = 100;

export interface LoggedEvent extends EventKey {
	readonly id: number;
	readonly animation: string;
}

/** The event keys of the animation on show. */
export const eventKeys = computed((): readonly EventKey[] => eventsOf(animation.value));

/** The events that playback has passed, the latest first. */
export const eventLog = perRig<readonly LoggedEvent[]>([]);

/** Logs and sounds the events of the next `seconds` of the clock, in the animation and in its layers. */
export function fireEvents(seconds: number): void {
	if (animation.value !== null && time.value < duration.value) {
		fire(animation.value, time.value, seconds, loop.value ? Infinity : 1);
	}
	for (const track of tracks.value) {
		const length = loadedRig.value?.durations.get(track.animation) ?? 0;
		// A layer that is ramping up from nothing is off at the start of the step, and one that ends is off at its end.
		if (![0, seconds].some((offset) => isLayerOn(track, length, clock.value + offset))) continue;
		fire(track.animation, clock.value - (track.start ?? 0), seconds, track.plays ?? Infinity);
	}
}

/** Stops the sounds with the playhead, and takes them up again at the place where it starts. */
export function keepSoundsInStep(): void {
	effect(() => {
		const rig = loadedRig.value;
		const paths = new Set([...(rig?.events.values() ?? [])].flat().map((event) => event.audio));
		if (soundOn.value) loadSounds(rig?.art.sounds.filter(({ path }) => paths.has(path)) ?? []);
	});
	effect(() => {
		if (!playing.value || !soundOn.value) return undefined;
		animation.value;
		speed.value;
		untracked(() => {
			for (const event of eventKeys.value) if (event.time < time.value) playSound(event, time.value - event.time);
		});
		return stopSounds;
	});
}

function eventsOf(name: string | null): readonly EventKey[] {
	return (name !== null && loadedRig.value?.events.get(name)) || [];
}

function fire(name: string, from: number, seconds: number, plays: number): void {
	const length = loadedRig.value?.durations.get(name) ?? 0;
	if (length <= 0) return;
	const to = from + seconds;
	// A key at the very end of the lap before belongs to this step too. Of very many laps, the last few will do.
	const lastLap = Math.min(plays - 1, Math.floor(to / length));
	const firstLap = Math.max(0, lastLap - 10, Math.floor(from / length) - 1);
	for (let lap = firstLap; lap <= lastLap; lap++) {
		for (const event of eventsOf(name)) {
			const at = lap * length + event.time;
			if (at < from || at >= to) continue;
			const id = (eventLog.value[0]?.id ?? 0) + 1;
			eventLog.value = [{ ...event, id, animation: name }, ...eventLog.value].slice(0, LOG_LENGTH);
			playSound(event, to - at);
		}
	}
}
