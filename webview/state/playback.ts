import { batch, computed } from "@preact/signals";
import type { TimelineRow } from "../../core/protocol/scene";
import { shortestDecimal } from "../../runtime/inspect/key-times";
import { onHostMessage } from "../host";
import { FRAME_TOLERANCE, frameAt, frameFrom, timeOfFrame } from "./frames";
import { isBoolean, isOneOf } from "./guards";
import { layers, settleLayers } from "./layers";
import { loadedRig } from "./loaded-rig";
import { forgetLaps, jumpTo } from "./playhead";
import { remembered } from "./remembered";
import { animation, playing, time } from "./selection";
import { dismissSubject, subject } from "./subject";

export const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2];

export const loop = remembered("loop", true, isBoolean);
export const speed = remembered<number>("speed", 1, isOneOf(SPEEDS));

export const fps = computed((): number => loadedRig.value?.scene.fps ?? 30);

export const timelines = computed(
	(): readonly TimelineRow[] => (animation.value !== null && loadedRig.value?.timelines.get(animation.value)) || [],
);

/** The times that the scrub bar marks, as written: the keys of the cursor's timeline, or else of them all. */
export const keyTimes = computed(
	(): readonly number[] =>
		subject.value?.timeline?.keyTimes ?? [...new Set(timelines.value.flatMap((timeline) => timeline.keyTimes))],
);

/** Layers can play over the setup pose. */
export const canPlay = computed((): boolean => animation.value !== null || layers.value.length > 0);

/** False while the animation is loading, when a seek would be cut short. */
export const isDurationKnown = computed(
	(): boolean => animation.value === null || loadedRig.value?.durations.has(animation.value) === true,
);

/** Long enough for the marked keys, which the runtime does not count when their timeline was left out. */
export const duration = computed((): number => {
	const played = animation.value === null ? layers.value.map((layer) => layer.animation) : [animation.value];
	const lengths = played.map((name) => shortestDecimal(loadedRig.value?.durations.get(name) ?? 0));
	return [...lengths, ...keyTimes.value].reduce((longest, seconds) => Math.max(longest, seconds), 0);
});

export function showAnimation(name: string | null): void {
	jumpTo(name, 0);
}

/** Plays what the extension asks for. */
export function followPlayRequests(): void {
	onHostMessage("play", (message) =>
		batch(() => {
			dismissSubject();
			showAnimation(message.animation);
			playing.value = true;
		}),
	);
}

export function seek(seconds: number): void {
	batch(() => {
		playing.value = false;
		forgetLaps();
		settleLayers();
		time.value = Math.max(0, Math.min(duration.value, seconds));
	});
}

export function togglePlaying(): void {
	if (!canPlay.value) return;
	const plays = !playing.value;
	batch(() => {
		if (plays && time.value >= duration.value) seek(0);
		playing.value = plays;
	});
}

export function toggleLoop(): void {
	batch(() => {
		forgetLaps();
		loop.value = !loop.value;
	});
}

/** From between two frames, the first step lands on one of them. */
export function stepFrames(count: number): void {
	const from = (count > 0 ? frameAt : frameFrom)(time.value, fps.value);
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
	return key ?? timeOfFrame(frame, fps.value);
}
