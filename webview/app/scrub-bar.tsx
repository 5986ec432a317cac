import type { JSX } from "preact";
import { clamped, rounded } from "../../core/base/numbers";
import type { Feature } from "../features/feature";
import { markPlaceOf } from "../state/mark-place";
import type { Playback } from "../state/playback";
import type { SessionProps } from "../state/rig-session";

const SNAP_PIXELS = 4;
/** More would run together, even when evenly spread. */
const MOST_DIAMONDS = 60;

export interface ScrubBarProps extends SessionProps {
	readonly features: readonly Feature[];
}

export function ScrubBar({ session, features }: ScrubBarProps): JSX.Element {
	const position = (seconds: number): string => positionOf(session.playback, seconds);
	const hasDiamonds = session.cursor.subject.value?.timeline && session.playback.keyTimes.value.length <= MOST_DIAMONDS;
	return (
		<div class="scrub-bar">
			<div class={hasDiamonds ? "scrub-marks" : "scrub-marks ticks"} aria-hidden="true">
				<KeyMarks session={session} />
				{features.map(({ ScrubMarks }) => ScrubMarks && <ScrubMarks key={ScrubMarks} position={position} />)}
			</div>
			<TimeSlider session={session} features={features} />
			<div class="scrub-buttons">
				{features.map(({ ScrubButtons }) => ScrubButtons && <ScrubButtons key={ScrubButtons} position={position} />)}
			</div>
		</div>
	);
}

/** How far along the scrub bar a time is, as a CSS length. */
function positionOf({ duration }: Playback, seconds: number): string {
	return `${duration.value > 0 ? clamped(seconds / duration.value, 0, 1) * 100 : 0}%`;
}

function TimeSlider({ session: { playback }, features }: ScrubBarProps): JSX.Element {
	const { time, duration, canPlay, isDurationKnown } = playback;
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
				playback.seek(slider.matches(":active") ? snapped(playback, features, slider) : slider.valueAsNumber);
				// A drag that ends on the same frame renders nothing, and would leave the thumb beside it.
				slider.valueAsNumber = time.value;
			}}
		/>
	);
}

function KeyMarks({ session: { playback, cursor } }: SessionProps): JSX.Element {
	const current = cursor.subject.value?.timeline?.keyIndex;
	const marks = new Map<number, { readonly seconds: number; readonly isCurrent: boolean }>();
	playback.keyTimes.value.forEach((seconds, index) => {
		const place = markPlaceOf(seconds, playback.duration.value);
		if (index === current || !marks.has(place)) marks.set(place, { seconds, isCurrent: index === current });
	});
	return (
		<>
			{[...marks].map(([place, { seconds, isCurrent }]) => (
				<span
					key={place}
					class={isCurrent ? "key-mark current" : "key-mark"}
					style={{ left: positionOf(playback, seconds) }}
				/>
			))}
		</>
	);
}

/** A pointer is drawn to a key that is near. Elsewhere it gives what a feature asks for, or whole milliseconds. */
function snapped({ duration, keyTimes }: Playback, features: readonly Feature[], slider: HTMLInputElement): number {
	const { valueAsNumber: seconds, clientWidth } = slider;
	let [nearest = rounded(seconds, 3)] = features.flatMap(({ snapTime }) => snapTime?.(seconds) ?? []);
	let reach = (SNAP_PIXELS / clientWidth) * duration.value;
	for (const key of keyTimes.value) {
		if (Math.abs(key - seconds) > reach) continue;
		nearest = key;
		reach = Math.abs(key - seconds);
	}
	return nearest;
}
