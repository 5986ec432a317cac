import { batch, computed, effect } from "@preact/signals";
import { isBoolean, isOneOf } from "./guards";
import { loadedRig } from "./loaded-rig";
import { remembered } from "./remembered";
import { animation, playing, time } from "./selection";
import { subject } from "./subject";

export const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2];

/** Exports round a frame's time to four decimals, so a time this close to a frame is on it. */
const FRAME_TOLERANCE = 0.02;

export const loop = remembered("loop", true, isBoolean);
export const speed = remembered<number>("speed", 1, isOneOf(SPEEDS));

export const fps = computed((): number => loadedRig.value?.scene.fps ?? 30);

/** The times of the keys that the scrub bar marks, as written. */
export const keyTimes = computed((): readonly number[] => subject.value?.timeline?.keyTimes ?? []);

/** Long enough for the marked keys, which the runtime does not count when their timeline was left out. */
export const duration = computed((): number => {
	const played = animation.value === null ? 0 : (loadedRig.value?.durations.get(animation.value) ?? 0);
	return keyTimes.value.reduce((longest, key) => Math.max(longest, key), asWritten(played));
});

export function showAnimation(name: string | null): void {
	batch(() => {
		animation.value = name;
		time.value = 0;
		if (name === null) playing.value = false;
	});
}

export function seek(seconds: number): void {
	batch(() => {
		playing.value = false;
		time.value = Math.max(0, Math.min(duration.value, seconds));
	});
}

export function togglePlaying(): void {
	if (animation.value === null) return;
	batch(() => {
		if (!playing.value && time.value >= duration.value) time.value = 0;
		playing.value = !playing.value;
	});
}

export function toggleLoop(): void {
	loop.value = !loop.value;
}

/** From between two frames, the first step lands on one of them. */
export function stepFrames(count: number): void {
	const frame = time.value * fps.value;
	const from = count > 0 ? Math.floor(frame + FRAME_TOLERANCE) : Math.ceil(frame - FRAME_TOLERANCE);
	seek(frameTime(from + count));
}

export function stepKey(direction: 1 | -1): void {
	const key = neighbouringKey(time.value, direction);
	seek(key ?? (direction > 0 ? duration.value : 0));
}

/** The nearest marked key after or before a time. */
export function neighbouringKey(seconds: number, direction: 1 | -1): number | undefined {
	const beyond = keyTimes.value.filter((key) => (key - seconds) * direction > 0);
	return beyond.toSorted((one, other) => (one - other) * direction)[0];
}

/** A frame's time; that of a key on the frame if there is one, because an instant earlier the key does not show. */
export function frameTime(frame: number): number {
	const key = keyTimes.value.find((seconds) => Math.abs(seconds * fps.value - frame) < FRAME_TOLERANCE);
	return key ?? Math.ceil((frame / fps.value) * 1e4 - 1e-6) / 1e4;
}

/** Advances the playhead once a screen refresh while playing. A hidden page gets no refreshes. */
export function runClock(): void {
	effect(() => {
		if (!playing.value) return undefined;
		let last: number | undefined;
		let request = requestAnimationFrame(function tick(now) {
			request = requestAnimationFrame(tick);
			advance(((now - (last ?? now)) / 1000) * speed.value);
			last = now;
		});
		return () => cancelAnimationFrame(request);
	});
}

function advance(seconds: number): void {
	// The length of an animation that is still loading is unknown.
	if (animation.value === null || !loadedRig.value?.durations.has(animation.value)) return;
	const next = time.value + seconds;
	if (next < duration.value) time.value = next;
	else if (loop.value && duration.value > 0) time.value = next % duration.value;
	else seek(duration.value);
}

/** The shortest decimal that a runtime would hold as this float32. */
function asWritten(seconds: number): number {
	for (let digits = 1; digits < 9; digits++) {
		const shorter = Number(seconds.toPrecision(digits));
		if (Math.fround(shorter) === seconds) return shorter;
	}
	return seconds;
}
