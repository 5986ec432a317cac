import { signal } from "@preact/signals";
import type { EventKey } from "../../../runtime/description";
import { isLayerOn } from "../../../runtime/playback/layers";
import type { RigSession } from "../../state/rig-session";
import type { SoundFiles } from "../../state/sound-files";
import { Sounds } from "./sounds";

const LOG_LENGTH = 100;

/** Playback finds a key only once it has passed it. Catching up by so little would just cut off the sound's attack. */
const UNHEARD_DELAY_SECONDS = 0.1;

/** Logs and sounds the events that playback passes, in the animation and in its layers. */
export class EventLog {
	/** The latest first. */
	readonly entries = signal<readonly (EventKey & { readonly id: number; readonly animation: string })[]>([]);
	readonly sounds: Sounds;

	constructor(
		private readonly session: RigSession,
		files: SoundFiles,
	) {
		this.sounds = new Sounds(session, files);
		session.playback.stepListeners.push((seconds) => this.step(seconds));
	}

	private step(seconds: number): void {
		const { animation, time, duration, loop, layers, clock } = this.session.playback;
		if (animation.value !== null && time.value < duration.value) {
			this.fire(animation.value, time.value, seconds, loop.value ? Infinity : 1);
		}
		for (const track of layers.tracks.value) {
			const length = this.session.rig.value?.durations.get(track.animation) ?? 0;
			// A layer that is ramping up from nothing is off at the start of the step, and one that ends is off at its end.
			if (![0, seconds].some((offset) => isLayerOn(track, length, clock.value + offset))) continue;
			this.fire(track.animation, clock.value - (track.start ?? 0), seconds, track.plays ?? Infinity);
		}
	}

	private fire(name: string, from: number, seconds: number, plays: number): void {
		const rig = this.session.rig.value;
		const length = rig?.durations.get(name) ?? 0;
		if (length <= 0) return;
		const to = from + seconds;
		// A key at the very end of the lap before belongs to this step too. Of very many laps, the last few will do.
		const lastLap = Math.min(plays - 1, Math.floor(to / length));
		const firstLap = Math.max(0, lastLap - 10, Math.floor(from / length) - 1);
		for (let lap = firstLap; lap <= lastLap; lap++) {
			for (const event of rig?.events.get(name) ?? []) {
				const at = lap * length + event.time;
				if (at < from || at >= to) continue;
				const id = (this.entries.value[0]?.id ?? 0) + 1;
				this.entries.value = [{ ...event, id, animation: name }, ...this.entries.value].slice(0, LOG_LENGTH);
				this.sounds.play(event, to - at < UNHEARD_DELAY_SECONDS ? 0 : to - at);
			}
		}
	}
}
