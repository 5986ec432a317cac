import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { errorMessage } from "../../../core/base/error-message";
import { Checkbox, NumberField, setter } from "../../controls/fields";
import { type Choice, Picker } from "../../controls/picker";
import type { RigSession } from "../../state/rig-session";
import type { Feature, SectionProps } from "../feature";
import { CropFields, CropFrame } from "./crop";
import { type ExportPlan, exportRate, planExport } from "./export-plan";
import { ExportSettings, type Format, type Framing, RATES, SIZES } from "./export-settings";
import { type ExportProgress, runExport } from "./run-export";
import "./export.css";

const FORMATS: readonly Choice<Format>[] = [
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

const FRAMINGS: readonly Choice<Framing>[] = [
	{ value: "fit", label: "Fit the rig" },
	{ value: "stage", label: "As on the stage" },
	{ value: "crop", label: "Crop" },
];

/** The export that is under way. It goes on when the section is folded, and when the panel turns to another rig. */
export class ExportJob {
	readonly running = signal<AbortController | null>(null);
	readonly progress = signal<ExportProgress | null>(null);
	/** The session on show, which is told of a failure. */
	session: RigSession | undefined;

	async start(session: RigSession, plan: ExportPlan): Promise<void> {
		const running = new AbortController();
		this.running.value = running;
		session.setNotice("export", null);
		try {
			await runExport({ session, plan, signal: running.signal, report: setter(this.progress) });
		} catch (error) {
			if (!running.signal.aborted)
				this.session?.reportFailure("export", `Nothing was exported. ${errorMessage(error)}`);
		} finally {
			running.abort();
			this.running.value = null;
			this.progress.value = null;
		}
	}
}

export function exportFeature(session: RigSession, job: ExportJob): Feature {
	const settings = new ExportSettings(session);
	const cropFrame = new CropFrame(settings);
	job.session = session;
	return {
		sections: [{ id: "export", title: "Export", Content: ExportSection, badge: () => (job.running.value ? 1 : 0) }],
		overlay: (pen) => cropFrame.draw(pen),
		tool: (at, event) => cropFrame.tool(at, event),
	};

	function ExportSection({ rig }: SectionProps): JSX.Element {
		const running = job.running.value;
		const start = (): void => void job.start(session, planExport(settings, rig));
		return (
			<div class="scrolling export">
				<fieldset disabled={running !== null}>
					<ExportFields cropFrame={cropFrame} />
				</fieldset>
				<div class="field-group">
					<button type="button" class="text-button" onClick={() => (running ? running.abort() : start())}>
						{running ? "Cancel" : "Export…"}
					</button>
					{running && <Progress progress={job.progress} />}
				</div>
			</div>
		);
	}
}

function ExportFields({ cropFrame }: { readonly cropFrame: CropFrame }): JSX.Element {
	const { settings } = cropFrame;
	const { format, allAnimations, framing, size, frameRate, transparent, backdrop } = settings;
	const moves = format.value !== "png";
	const pickFraming = (picked: Framing): void => {
		if (picked === "crop" && !settings.crop.value) cropFrame.fitToPose();
		framing.value = picked;
	};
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
			<Picker label="Framing" choices={FRAMINGS} value={framing.value} onPick={pickFraming} />
			<span class="field-group">
				<NumberField label="Longer side in pixels" {...SIZES} step={1} value={size.value} onChange={setter(size)} />
				px
			</span>
			{moves && (
				<span class="field-group">
					<NumberField
						label="Frames a second"
						{...RATES}
						step={1}
						value={exportRate(settings)}
						onChange={setter(frameRate)}
					/>
					fps
				</span>
			)}
			{format.value === "sheet" && (
				<Checkbox label="Shrink to one sheet" value={settings.oneSheet} onChange={setter(settings.oneSheetChoice)} />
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
			{framing.value === "crop" && <CropFields frame={cropFrame} />}
		</>
	);
}

function Progress({ progress }: Pick<ExportJob, "progress">): JSX.Element | null {
	if (!progress.value) return null;
	const { step, done, total } = progress.value;
	return (
		<>
			<progress aria-label="Export progress" value={done} max={total} />
			<span class="figure muted">{`${step} frame ${done + 1} of ${total}`}</span>
		</>
	);
}
