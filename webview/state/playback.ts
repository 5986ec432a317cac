import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { shortestFloat32 } from "../../core/base/float32";
import { clamped } from "../../core/base/numbers";
import type { TimelineRow } from "../../core/protocol/scene";
import type { EventKey } from "../../runtime/description";
import type { Crossfade, PoseRequest } from "../../runtime/poser";
import { FRAME_TOLERANCE, frameAt, frameFrom, timeOfFrame } from "./frames";
import { Layers } from "./layers";
import type { SessionScope } from "./session-scope";

export const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2];

/** Each edit replays physics from the clock's zero, so the clock is kept from growing past this. */
const LONGEST_RUN_SECONDS = 30;

/** Which animation is on show, at what time, and what plays over it. */
export class Playback {
	/** Null for the setup pose. It is kept while the rig lacks it, so that an undo brings it back. */
	readonly chosenAnimation = this.scope.remember("animation", null, v.nullable(v.string()));
	/** The playhead, in seconds. At a key it is the key's time as written. */
	readonly time = this.scope.remember("time", 0, v.number());
	readonly loop = this.scope.remember("loop", true, v.boolean());
	readonly speed = this.scope.remember("speed", 1, v.picklist(SPEEDS));
	readonly playing = signal(false);
	/** How the animation on show was come to. It stays after it is over, so that it can be scrubbed. */
	readonly crossfade = signal<Crossfade | null>(null);
	/** When, on the clock, the animation on show last left its start. */
	private readonly lapStart = signal(0);
	/** Seconds that run on through loops, as a game's do. Layers, crossfades and physics all go by it. */
	readonly clock = computed(() => this.lapStart.value + this.time.value);
	readonly layers = new Layers(this.scope, this.clock, this.playing);
	/** Each is told the seconds by which the clock is about to advance. */
	readonly stepListeners: ((seconds: number) => void)[] = [];

	/** The animation on show. */
	readonly animation = computed((): string | null => {
		const [name, rig] = [this.chosenAnimation.value, this.scope.rig.value];
		return name !== null && rig?.selection.animations.includes(name) && !rig.durations.has(name) ? null : name;
	});

	readonly fps = computed(() => this.scope.rig.value?.scene.fps ?? 30);
	readonly timelines = computed((): readonly TimelineRow[] => this.ofAnimation(this.scope.rig.value?.timelines));
	readonly events = computed((): readonly EventKey[] => this.ofAnimation(this.scope.rig.value?.events));

	/** The times that the scrub bar marks, as written: the keys of the cursor's timeline, or else of them all. */
	readonly keyTimes = computed(
		(): readonly number[] => this.cursorKeys() ?? [...new Set(this.timelines.value.flatMap((row) => row.keyTimes))],
	);

	/** Layers can play over the setup pose. */
	readonly canPlay = computed(() => this.animation.value !== null || this.layers.list.value.length > 0);

	/** False while the animation is loading, when a seek would be cut short. */
	readonly isDurationKnown = computed(
		() => this.animation.value === null || this.scope.rig.value?.durations.has(this.animation.value) === true,
	);

	/** Long enough for the marked keys, which the runtime does not count when their timeline was left out. */
	readonly duration = computed((): number => {
		const name = this.animation.value;
		const played = name === null ? this.layers.list.value.map((layer) => layer.animation) : [name];
		const lengths = played.map((name) => shortestFloat32(this.scope.rig.value?.durations.get(name) ?? 0));
		return [...lengths, ...this.keyTimes.value].reduce((longest, seconds) => Math.max(longest, seconds), 0);
	});

	readonly request = computed(
		(): Omit<PoseRequest, "skins"> => ({
			animation: this.animation.value ?? undefined,
			time: this.clock.value,
			// The first lap does not wrap, so that its last key can be shown.
			loop: this.lapStart.value > (this.crossfade.value?.start ?? 0) && this.time.value < this.duration.value,
			crossfade: this.crossfade.value ? { ...this.crossfade.value, loop: this.loop.value } : undefined,
			layers: this.layers.tracks.value,
		}),
	);

	constructor(
		private readonly scope: SessionScope,
		private readonly cursorKeys: () => readonly number[] | undefined,
	) {
		scope.effect(() => {
			if (!this.playing.value) return undefined;
			// Laps of another length would put the clock and the playhead out of step. And after a pause, physics must
			// give the picture that scrubbing to this time gives.
			this.duration.value;
			return () => this.forgetLaps();
		});
	}

	/** Shows a time of an animation, with nothing left of what was playing. Null is the setup pose. */
	jumpTo(name: string | null, seconds = 0): void {
		batch(() => {
			this.chosenAnimation.value = name;
			this.time.value = seconds;
			this.lapStart.value = 0;
			this.crossfade.value = null;
			this.layers.reset();
		});
	}

	/** Starts another animation, which takes over from the one on show within `mixTime` seconds. */
	crossfadeTo(name: string, mixTime: number): void {
		const [from, start] = [this.animation.value, this.time.value];
		if (from === null) return;
		batch(() => {
			this.layers.shift(this.lapStart.value);
			this.crossfade.value = { from, start, duration: mixTime };
			this.lapStart.value = start;
			this.time.value = 0;
			this.chosenAnimation.value = name;
			this.playing.value = true;
		});
	}

	/** Goes to a time of the first lap, where a crossfade can be scrubbed, unless `staysInLap`. */
	seek(seconds: number, staysInLap = false): void {
		batch(() => {
			this.playing.value = false;
			this.forgetLaps(staysInLap);
			this.layers.settle();
			this.time.value = clamped(seconds, 0, this.duration.value);
		});
	}

	togglePlaying(): void {
		if (!this.canPlay.value) return;
		const plays = !this.playing.value;
		batch(() => {
			if (plays && this.time.value >= this.duration.value) this.seek(0);
			this.playing.value = plays;
		});
	}

	toggleLoop(): void {
		batch(() => {
			this.forgetLaps();
			this.loop.value = !this.loop.value;
		});
	}

	/** From between two frames, the first step lands on one of them. */
	stepFrames(count: number): void {
		this.seek(this.frameTime((count > 0 ? frameAt : frameFrom)(this.time.value, this.fps.value) + count), true);
	}

	stepKey(direction: 1 | -1): void {
		this.seek(this.neighbouringKey(direction) ?? (direction > 0 ? this.duration.value : 0), true);
	}

	/** The nearest marked key after or before the playhead. */
	neighbouringKey(direction: 1 | -1): number | undefined {
		const beyond = this.keyTimes.value.filter((key) => (key - this.time.value) * direction > 0);
		return beyond.toSorted((one, other) => (one - other) * direction)[0];
	}

	/** A frame's time; that of a key on the frame if there is one, because an instant earlier the key does not show. */
	frameTime(frame: number): number {
		const fps = this.fps.value;
		return this.keyTimes.value.find((key) => Math.abs(key * fps - frame) < FRAME_TOLERANCE) ?? timeOfFrame(frame, fps);
	}

	/** Plays on by some seconds of the animation. */
	advance(seconds: number): void {
		const { time, lapStart, loop, playing, layers } = this;
		if (!this.canPlay.value) playing.value = false;
		if (!playing.value) return;
		for (const listener of this.stepListeners) listener(seconds);

		const end = this.duration.value;
		const [next, nextClock] = [time.value + seconds, this.clock.value + seconds];
		if (next < end) time.value = next;
		else {
			time.value = loop.value && end > 0 ? next % end : end;
			lapStart.value = nextClock - time.value;
			if (lapStart.value > LONGEST_RUN_SECONDS) this.forgetLaps();
		}
		layers.endFinished();

		// A triggered layer plays to its end, even when the animation under it has stopped.
		const isTriggered = layers.tracks.value.some((track) => track.plays !== undefined);
		if (next >= end && !loop.value && !isTriggered) playing.value = false;
	}

	/** Puts the clock back by whole laps, which leaves every animation where it is. A crossfade may need its laps. */
	private forgetLaps(keepsCrossfade = true): void {
		const [{ start = 0, duration: mixTime = 0 } = {}, lap] = [this.crossfade.value ?? undefined, this.duration.value];
		const played = Math.round((this.lapStart.value - start) / lap);
		const lapStart = start + (keepsCrossfade && lap > 0 ? Math.min(played, Math.ceil(mixTime / lap)) * lap : 0);
		batch(() => {
			this.layers.shift(this.lapStart.value - lapStart);
			this.lapStart.value = lapStart;
		});
	}

	private ofAnimation<Item>(byAnimation: ReadonlyMap<string, readonly Item[]> | undefined): readonly Item[] {
		return (this.animation.value !== null && byAnimation?.get(this.animation.value)) || [];
	}
}
