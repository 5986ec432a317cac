import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { EventKey } from "../../../runtime/description";
import { IconButton } from "../../controls/icon-button";
import { markPlaceOf } from "../../state/mark-place";
import type { RigSession } from "../../state/rig-session";
import type { SoundFiles } from "../../state/sound-files";
import type { Feature, SectionProps } from "../feature";
import { EventLog } from "./event-log";

export function eventsFeature(session: RigSession, sounds: SoundFiles): Feature {
	const log = new EventLog(session, sounds);
	return {
		sections: [{ id: "events", title: "Events", Content: (props) => <EventsSection {...props} log={log} /> }],
		ScrubMarks: ({ position }) => {
			const { events, duration } = session.playback;
			const marks = new Map(events.value.map(({ time }) => [markPlaceOf(time, duration.value), time]));
			return Array.from(marks, ([place, time]) => (
				<span key={place} class="event-mark" style={{ left: position(time) }} />
			));
		},
	};
}

/** Thousands of rows would hold up each edit for seconds, so a longer list shows the page that the playhead is in. */
const PAGE_LENGTH = 200;

function EventsSection({ session, rig, log }: SectionProps & { readonly log: EventLog }): JSX.Element {
	const { events, time } = session.playback;
	const soundOn = log.sounds.isOn;
	const lastPassed = useComputed(() => events.value.findLastIndex((event) => event.time <= time.value));
	const found = new Set(rig.art.sounds.map(({ path }) => path));
	const first = Math.max(0, lastPassed.value - (lastPassed.value % PAGE_LENGTH));
	const listed = events.value.slice(first, first + PAGE_LENGTH);
	return (
		<div class="columns">
			<div>
				<div class="bar">
					<h2 class="spacer">In this animation</h2>
					<IconButton
						icon={soundOn.value ? "unmute" : "mute"}
						label="Sound"
						pressed={soundOn.value}
						onClick={() => {
							soundOn.value = !soundOn.value;
						}}
					/>
				</div>
				{listed.length < events.value.length && (
					<p class="empty" title="The list follows the playhead">
						{`${first + 1} to ${first + listed.length} of ${events.value.length}`}
					</p>
				)}
				<div class="scrolling">
					{listed.map((event, at) => (
						<button
							key={first + at}
							type="button"
							class={`row plain-button ${first + at === lastPassed.value ? "current" : ""}`}
							onClick={() => goTo(session, event, first + at)}
						>
							<EventCells event={event} found={found} />
						</button>
					))}
					{events.value.length === 0 && <p class="empty">No events.</p>}
				</div>
			</div>
			<div>
				<div class="bar">
					<h2 class="spacer">Log</h2>
					<IconButton
						icon="clear-all"
						label="Clear the log"
						onClick={() => {
							log.entries.value = [];
						}}
					/>
				</div>
				<div class="scrolling" role="log" aria-label="Event log" aria-live="off">
					{log.entries.value.map((event) => (
						<div key={event.id} class="row" title={`In ${event.animation}`}>
							<EventCells event={event} found={found} />
						</div>
					))}
					{log.entries.value.length === 0 && <p class="empty">Events appear here as playback passes them.</p>}
				</div>
			</div>
		</div>
	);
}

function EventCells({ event, found }: { readonly event: EventKey; readonly found: ReadonlySet<string> }): JSX.Element {
	const { int, float, string, audio, volume, balance } = event;
	const values = [
		int !== 0 && `int ${int}`,
		float !== 0 && `float ${Number(float.toPrecision(7))}`,
		string !== "" && `"${string}"`,
		audio && (found.has(audio) ? audio : `${audio} (not found)`),
		audio && volume !== 1 && `volume ${Number(volume.toPrecision(3))}`,
		audio && balance !== 0 && `balance ${Number(balance.toPrecision(3))}`,
	].filter(Boolean);
	return (
		<>
			<span class="figure muted">{event.time.toFixed(2)}</span>
			<span class="event-text">
				{event.name} <span class="muted">{values.join(" · ")}</span>
			</span>
		</>
	);
}

function goTo({ playback, call }: RigSession, event: EventKey, index: number): void {
	const timeline = playback.timelines.value.find(({ kind }) => kind === "events");
	playback.seek(timeline?.keyTimes[index] ?? event.time);
	if (timeline) void call("reveal", { target: { pointer: `${timeline.pointer}/${index}` }, follow: true });
}
