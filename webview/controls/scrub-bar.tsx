import type { JSX } from "preact";
import { DifferenceMarks } from "../compare/difference-marks";
import { eventKeys } from "../state/events";
import { canPlay, duration, isDurationKnown, keyTimes, seek } from "../state/playback";
import { time } from "../state/selection";
import { subject } from "../state/subject";

const SNAP_PIXELS = 4;

export function ScrubBar(): JSX.Element {
	return (
		<div class="scrub-bar">
			<div class={subject.value?.timeline ? "scrub-marks" : "scrub-marks all-keys"} aria-hidden="true">
				<KeyMarks />
				<EventMarks />
				<DifferenceMarks position={scrubPosition} />
			</div>
			<TimeSlider />
		</div>
	);
}

/** How far along the scrub bar a time is, as a CSS length. */
function scrubPosition(seconds: number): string {
	return `${duration.value > 0 ? Math.max(0, Math.min(1, seconds / duration.value)) * 100 : 0}%`;
}

function TimeSlider(): JSX.Element {
	return (
		<input
			type="range"
			aria-label="Time"
			min={Math.min(0, time.value)}
			max={Math.max(duration.value, time.value)}
			step="any"
			value={time.value}
			aria-valuenow={time.value}
			disabled={!canPlay.value || !isDurationKnown.value}
			onInput={({ currentTarget: slider }) => {
				seek(slider.matches(":active") ? snapped(slider.valueAsNumber, slider.clientWidth) : slider.valueAsNumber);
			}}
		/>
	);
}

function KeyMarks(): JSX.Element {
	const current = subject.value?.timeline?.keyIndex;
	// Keys that fall on the same thousandth of the bar share a mark, which bounds the work for any number of keys.
	const marks = new Map<number, { readonly seconds: number; readonly isCurrent: boolean }>();
	keyTimes.value.forEach((seconds, index) => {
		const place = Math.round((seconds / (duration.value || 1)) * 1000);
		if (index === current || !marks.has(place)) marks.set(place, { seconds, isCurrent: index === current });
	});
	return (
		<>
			{[...marks].map(([place, { seconds, isCurrent }]) => (
				<span
					key={place}
					class={isCurrent ? "key-mark current" : "key-mark"}
					style={{ left: scrubPosition(seconds) }}
				/>
			))}
		</>
	);
}

function EventMarks(): JSX.Element {
	const places = new Set(eventKeys.value.map((event) => scrubPosition(event.time)));
	return (
		<>
			{[...places].map((left) => (
				<span key={left} class="event-mark" style={{ left }} />
			))}
		</>
	);
}

/** A pointer is drawn to a key that is near, and elsewhere gives whole milliseconds. */
function snapped(seconds: number, width: number): number {
	let nearest = Math.round(seconds * 1000) / 1000;
	let reach = (SNAP_PIXELS / width) * duration.value;
	for (const key of keyTimes.value) {
		if (Math.abs(key - seconds) > reach) continue;
		nearest = key;
		reach = Math.abs(key - seconds);
	}
	return nearest;
}
