import { batch, effect } from "@preact/signals";
import { clock, lapStart } from "./clock";
import { fireEvents } from "./events";
import { endFinishedLayers, tracks } from "./layers";
import { readyRig } from "./loaded-rig";
import { canPlay, duration, loop, speed } from "./playback";
import { forgetLaps } from "./playhead";
import { playing, time } from "./selection";

/** Each edit replays physics from the clock's zero, so the clock is kept from growing past this. */
const LONGEST_RUN_SECONDS = 30;

/** After a stall, playback goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.5;

/** Advances the playhead once a screen refresh while playing. A hidden page gets no refreshes. */
export function runClock(): void {
	effect(() => {
		if (!playing.value) return undefined;
		let last: number | undefined;
		let request = requestAnimationFrame(function tick(now) {
			request = requestAnimationFrame(tick);
			const seconds = Math.min(LONGEST_STEP_SECONDS, (now - (last ?? now)) / 1000);
			last = now;
			batch(() => advance(seconds * speed.value));
		});
		return () => {
			cancelAnimationFrame(request);
			// Physics then gives the picture that scrubbing to this time gives.
			forgetLaps();
		};
	});
}

function advance(seconds: number): void {
	if (!canPlay.value) playing.value = false;
	// The length of an animation that is still loading is unknown.
	const rig = readyRig.value;
	if (!rig || !playing.value) return;
	fireEvents(seconds);

	const end = duration.value;
	const [next, nextClock] = [time.value + seconds, clock.value + seconds];
	if (next < end) time.value = next;
	else {
		time.value = loop.value && end > 0 ? next % end : end;
		lapStart.value = nextClock - time.value;
		if (lapStart.value > LONGEST_RUN_SECONDS) forgetLaps();
	}
	endFinishedLayers(rig.durations);

	// A triggered layer plays to its end, even when the animation under it has stopped.
	const isTriggered = tracks.value.some((track) => track.plays !== undefined);
	if (next >= end && !loop.value && !isTriggered) playing.value = false;
}
