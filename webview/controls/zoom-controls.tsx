import type { JSX } from "preact";
import { viewport } from "../state/camera";
import { CommandButton } from "./command-button";
import { COMMANDS } from "./commands";

/** Floats over a corner of the stage. */
export function ZoomControls(): JSX.Element {
	return (
		<div class="bar zoom-controls floating">
			<CommandButton command={COMMANDS.zoomOut} icon="zoom-out" />
			<button
				type="button"
				class="icon-button zoom-level"
				aria-label={COMMANDS.actualSize.label}
				title={`${COMMANDS.actualSize.label} (0)`}
				onClick={COMMANDS.actualSize.run}
			>
				{Math.round(viewport.value.zoom * 100)}%
			</button>
			<CommandButton command={COMMANDS.zoomIn} icon="zoom-in" />
			<CommandButton command={COMMANDS.fit} icon="screen-full" />
		</div>
	);
}
