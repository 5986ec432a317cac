import { batch } from "@preact/signals";
import { clock, crossfade, lapStart } from "./clock";
import { resetLayers, shiftLayers } from "./layers";
import { animation, playing, time } from "./selection";

/** Shows a time of an animation, with nothing left of what was playing. Null is the setup pose. */
export function jumpTo(name: string | null, seconds: number): void {
	batch(() => {
		animation.value = name;
		time.value = seconds;
		lapStart.value = 0;
		crossfade.value = null;
		resetLayers();
	});
}

/** Puts the clock back to the first lap, which leaves every animation where it is. */
export function forgetLaps(): void {
	const firstLap = crossfade.value?.start ?? 0;
	batch(() => {
		shiftLayers(lapStart.value - firstLap);
		lapStart.value = firstLap;
	});
}

/** Starts another animation, which takes over from the one on show within `mixTime` seconds. */
export function crossfadeTo(name: string, mixTime: number): void {
	const from = animation.value;
	if (from === null) return;
	const start = time.value;
	batch(() => {
		shiftLayers(clock.value - start);
		crossfade.value = { from, start, duration: mixTime };
		lapStart.value = start;
		time.value = 0;
		animation.value = name;
		playing.value = true;
	});
}
