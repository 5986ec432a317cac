import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { errorMessage } from "../../core/base/error-message";
import { Checkbox, NumberField } from "../controls/fields";
import { type Choice, Picker } from "../controls/picker";
import type { LoadedRig } from "../state/loaded-rig";
import { reportFailure, setNotice } from "../state/notices";
import { exportRate, planExport } from "./export-plan";
import * as settings from "./export-settings";
import { type ExportProgress, runExport } from "./run-export";
import "./export.css";

/** The export that is under way. It goes on when the section is folded. */
export const runningExport = signal<AbortController | null>(null);
const progress = signal<ExportProgress | null>(null);

const FORMATS: readonly Choice<settings.Format>[] = [
	{ value: "png", label: "PNG of this frame" },
	{ value: "sequence", label: "PNG sequence" },
	{ value: "sheet", label: "Sprite sheet" },
	{ value: "gif", label: "GIF" },
	{ value: "webm", label: "WebM" },
];

const SCOPES: readonly Choice<boolean>[] = [
	{ value: false, label: "This animation" },
	{ value: true, label: "All animations" },
];

const FRAMINGS: readonly Choice<"fit" | "stage">[] = [
	{ value: "fit", label: "Fit the rig" },
	{ value: "stage", label: "As on the stage" },
];

export function ExportSection({ rig }: { readonly rig: LoadedRig }): JSX.Element {
	const running = runningExport.value;
	return (
		<div class="scrolling export">
			<fieldset disabled={running !== null}>
				<ExportFields />
			</fieldset>
			<div class="field-group">
				<button type="button" class="text-button" onClick={() => (running ? running.abort() : void start(rig))}>
					{running ? "Cancel" : "Export…"}
				</button>
				{running && <Progress />}
			</div>
		</div>
	);
}

function ExportFields(): JSX.Element {
	const { format, allAnimations, framing, size, frameRate, transparent, backdrop, SIZES, RATES } = settings;
	const moves = format.value !== "png";
	return (
		<>
			<Picker label="Format" choices={FORMATS} value={format.value} onPick={setter(format)} />
			{moves && (
				<Picker
					label="Animations to export"
					choices={SCOPES}
					value={allAnimations.value}
					onPick={setter(allAnimations)}
				/>
			)}
			<Picker label="Framing" choices={FRAMINGS} value={framing.value} onPick={setter(framing)} />
			<span class="field-group">
				<NumberField label="Longer side in pixels" {...SIZES} step={1} value={size.value} onChange={setter(size)} />
				px
			</span>
			{moves && (
				<span class="field-group">
					<NumberField label="Frames a second" {...RATES} step={1} value={exportRate()} onChange={setter(frameRate)} />
					fps
				</span>
			)}
			<span class="field-group">
				<Checkbox label="Transparent" value={transparent.value} onChange={setter(transparent)} />
				{!transparent.value && (
					<input
						type="color"
						aria-label="Colour behind the rig"
						title="Colour behind the rig"
						value={backdrop.value}
						onChange={(event) => setter(backdrop)(event.currentTarget.value)}
					/>
				)}
			</span>
		</>
	);
}

function Progress(): JSX.Element | null {
	if (!progress.value) return null;
	const { step, done, total } = progress.value;
	return (
		<>
			<progress aria-label="Export progress" value={done} max={total} />
			<span class="figure muted">{`${step} frame ${done + 1} of ${total}`}</span>
		</>
	);
}

function setter<Value>(field: Signal<Value>): (value: Value) => void {
	return (value) => {
		field.value = value;
	};
}

async function start(rig: LoadedRig): Promise<void> {
	const running = new AbortController();
	runningExport.value = running;
	setNotice("export", null);
	try {
		await runExport({ plan: planExport(rig), signal: running.signal, report: setter(progress) });
	} catch (error) {
		if (!running.signal.aborted) reportFailure("export", `Nothing was exported. ${errorMessage(error)}`);
	} finally {
		running.abort();
		runningExport.value = null;
		progress.value = null;
	}
}
