import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { atlasFeature } from "../features/atlas/atlas-section";
import { compareFeature } from "../features/compare/compare-section";
import { costsFeature } from "../features/costs/costs-section";
import { dopesheetFeature } from "../features/dopesheet/dopesheet";
import { editingFeature } from "../features/editing/editing-feature";
import { Editor } from "../features/editing/editor";
import { eventsFeature } from "../features/events/events-section";
import { type ExportJob, exportFeature } from "../features/export/export-section";
import type { Feature } from "../features/feature";
import { layersFeature } from "../features/layers/layers-section";
import { Problems } from "../features/problems/problems";
import { problemsFeature } from "../features/problems/problems-feature";
import { skinsFeature } from "../features/skins/skins-section";
import { slotsFeature } from "../features/slots/slots-section";
import { Stage } from "../stage/stage";
import type { RigSession, SessionProps } from "../state/rig-session";
import { soundFiles } from "../state/sound-files";
import { Caption } from "./caption";
import { COMMANDS, CommandButton, listenForShortcuts } from "./commands";
import { NoticeList } from "./notice-list";
import { Sections } from "./sections";
import { Toolbar } from "./toolbar";
import { Transport } from "./transport";
import "./app.css";

/** After a stall, playback goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.5;

interface AppProps extends SessionProps {
	readonly exportJob: ExportJob;
}

/** The panel for one rig. It is mounted anew for each session. */
export function App({ session, exportJob }: AppProps): JSX.Element {
	const features = useMemo((): readonly Feature[] => {
		listenForShortcuts(session);
		runClock(session);
		session.effect(() => {
			document.body.dataset.background = session.options.background.value;
		});
		const editor = new Editor(session);
		const problems = new Problems(session);
		const sounds = soundFiles(session);
		return [
			dopesheetFeature(editor, problems, sounds),
			problemsFeature(problems),
			editingFeature(editor),
			skinsFeature(),
			slotsFeature(session),
			layersFeature(session),
			eventsFeature(session, sounds),
			atlasFeature(session),
			costsFeature(session),
			compareFeature(session),
			exportFeature(session, exportJob),
		];
	}, []);
	return (
		<>
			<Toolbar session={session}>
				{features.map(({ ToolbarButton }) => ToolbarButton && <ToolbarButton key={ToolbarButton} />)}
			</Toolbar>
			{features.map(({ Bar }) => Bar && <Bar key={Bar} />)}
			<main class="stage-area">
				<Stage
					session={session}
					overlays={features.flatMap(({ overlay }) => overlay ?? [])}
					tools={features.flatMap(({ tool }) => tool ?? [])}
					ghosts={features.flatMap(({ ghost }) => ghost ?? [])}
				/>
				<NoticeList session={session} />
				<div class="stage-footer">
					<Caption session={session} features={features} />
					<ZoomControls session={session} />
				</div>
			</main>
			<Transport session={session} features={features} />
			<Sections session={session} sections={features.flatMap(({ sections }) => sections ?? [])} />
		</>
	);
}

/** Advances the playhead once a screen refresh while playing. A hidden page gets no refreshes. */
function runClock(session: RigSession): void {
	const { playback, loader } = session;
	session.effect(() => {
		if (!playback.playing.value) return undefined;
		let last: number | undefined;
		let request = requestAnimationFrame(function tick(now) {
			request = requestAnimationFrame(tick);
			const seconds = Math.min(LONGEST_STEP_SECONDS, (now - (last ?? now)) / 1000);
			last = now;
			// The length of an animation that is still loading is unknown.
			if (loader.ready.value) batch(() => playback.advance(seconds * playback.speed.value));
		});
		return () => cancelAnimationFrame(request);
	});
}

/** Floats over a corner of the stage. */
function ZoomControls({ session }: SessionProps): JSX.Element {
	return (
		<div class="bar zoom-controls floating">
			<CommandButton session={session} command={COMMANDS.zoomOut} icon="zoom-out" />
			<button
				type="button"
				class="icon-button zoom-level"
				aria-label={COMMANDS.actualSize.label}
				title={`${COMMANDS.actualSize.label} (0)`}
				onClick={() => COMMANDS.actualSize.run(session)}
			>
				{Math.round(session.camera.viewport.value.zoom * 100)}%
			</button>
			<CommandButton session={session} command={COMMANDS.zoomIn} icon="zoom-in" />
			<CommandButton session={session} command={COMMANDS.fit} icon="screen-full" />
		</div>
	);
}
