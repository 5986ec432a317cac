import type { JSX } from "preact";
import { frameAt } from "../state/frames";
import { canPlay, duration, fps, keyTimes, loop, SPEEDS, speed } from "../state/playback";
import { playing, time } from "../state/selection";
import { CommandButton } from "./command-button";
import { COMMANDS } from "./commands";
import { Picker } from "./picker";
import { ScrubBar } from "./scrub-bar";
import "./transport.css";

const SPEED_CHOICES = SPEEDS.map((value) => ({ value, label: `${value}×` }));

export function Transport(): JSX.Element {
	const disabled = !canPlay.value;
	return (
		<section class="transport" aria-label="Playback">
			<ScrubBar />
			<div class="bar">
				<CommandButton command={COMMANDS.previousKey} icon="debug-reverse-continue" disabled={disabled} />
				<CommandButton command={COMMANDS.previousFrame} icon="chevron-left" disabled={disabled} />
				<CommandButton
					command={COMMANDS.play}
					label={playing.value ? "Pause" : "Play"}
					icon={playing.value ? "debug-pause" : "play"}
					disabled={disabled}
				/>
				<CommandButton command={COMMANDS.nextFrame} icon="chevron-right" disabled={disabled} />
				<CommandButton command={COMMANDS.nextKey} icon="debug-continue" disabled={disabled} />
				<CommandButton command={COMMANDS.loop} icon="sync" pressed={loop.value} />
				<Picker
					label="Speed"
					choices={SPEED_CHOICES}
					value={speed.value}
					onPick={(value) => {
						speed.value = value;
					}}
				/>
				{!disabled && <Clock />}
			</div>
		</section>
	);
}

function Clock(): JSX.Element {
	const seconds = time.value;
	const isKey = !playing.value && keyTimes.value.includes(seconds);
	const shown = playing.value ? seconds.toFixed(2) : isKey ? seconds : Number(seconds.toFixed(4));
	return (
		<span class="clock">
			<span class="muted clock-frame">frame {frameAt(seconds, fps.value)}</span>
			<span>
				{shown} <span class="muted">/ {Number(duration.value.toFixed(4))} s</span>
			</span>
		</span>
	);
}
