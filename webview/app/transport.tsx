import type { JSX } from "preact";
import { rounded } from "../../core/base/numbers";
import { setter } from "../controls/fields";
import { Picker } from "../controls/picker";
import { frameAt } from "../state/frames";
import { SPEEDS } from "../state/playback";
import type { SessionProps } from "../state/rig-session";
import { COMMANDS, CommandButton } from "./commands";
import { ScrubBar, type ScrubBarProps } from "./scrub-bar";
import "./transport.css";

const SPEED_CHOICES = SPEEDS.map((value) => ({ value, label: `${value}×` }));

export function Transport({ session, features }: ScrubBarProps): JSX.Element {
	const { canPlay, playing, loop, speed } = session.playback;
	const button = { session, disabled: !canPlay.value };
	return (
		<section class="transport" aria-label="Playback">
			<ScrubBar session={session} features={features} />
			<div class="bar">
				<CommandButton command={COMMANDS.previousKey} icon="debug-reverse-continue" {...button} />
				<CommandButton command={COMMANDS.previousFrame} icon="chevron-left" {...button} />
				<CommandButton
					command={COMMANDS.play}
					label={playing.value ? "Pause" : "Play"}
					icon={playing.value ? "debug-pause" : "play"}
					{...button}
				/>
				<CommandButton command={COMMANDS.nextFrame} icon="chevron-right" {...button} />
				<CommandButton command={COMMANDS.nextKey} icon="debug-continue" {...button} />
				<CommandButton command={COMMANDS.loop} icon="sync" pressed={loop.value} session={session} />
				<Picker label="Speed" choices={SPEED_CHOICES} value={speed.value} onPick={setter(speed)} />
				{canPlay.value && <Clock session={session} />}
			</div>
		</section>
	);
}

function Clock({ session }: SessionProps): JSX.Element {
	const { time, playing, keyTimes, fps, duration } = session.playback;
	const seconds = time.value;
	const isKey = !playing.value && keyTimes.value.includes(seconds);
	const shown = playing.value ? seconds.toFixed(2) : isKey ? seconds : rounded(seconds);
	return (
		<span class="clock">
			<span class="muted clock-frame">frame {frameAt(seconds, fps.value)}</span>
			<span class="clock-time">
				{shown} <span class="muted">/ {rounded(duration.value)} s</span>
			</span>
		</span>
	);
}
