import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import type { SetCurveIntent } from "../../core/protocol/picture-intents";
import type { TimelineRow } from "../../core/protocol/scene";
import { type Choice, Picker } from "../controls/picker";
import { callHost } from "../host";
import { derived } from "../state/derived";
import { perRig } from "../state/remembered";
import { time } from "../state/selection";
import { subject } from "../state/subject";
import { CurvePlot } from "./curve-plot";
import { textVersion } from "./footing";
import { type IntentMaker, makeEdit } from "./pending-edit";
import { writtenTimelines } from "./written-timelines";

const WITHOUT_CURVES = ["attachment", "sequence", "inherit", "drawOrder", "drawOrderFolder", "events", "reset"];

/** The eases that CSS names, and two that pass the key. */
const EASES: readonly { readonly label: string; readonly curve: SetCurveIntent["curve"] }[] = [
	{ label: "Linear", curve: "linear" },
	{ label: "Stepped", curve: "stepped" },
	{ label: "Ease", curve: [0.25, 0.1, 0.25, 1] },
	{ label: "Ease in", curve: [0.42, 0, 1, 1] },
	{ label: "Ease out", curve: [0, 0, 0.58, 1] },
	{ label: "Ease in and out", curve: [0.42, 0, 0.58, 1] },
	{ label: "Anticipate", curve: [0.36, 0, 0.66, -0.56] },
	{ label: "Overshoot", curve: [0.34, 1.56, 0.64, 1] },
];

const KIND_LABELS = { linear: "Linear", stepped: "Stepped", bezier: "Bézier" };

const chosenTimeline = perRig<string | undefined>(undefined);
const chosenChannel = perRig(0);

const rows = computed(() =>
	writtenTimelines.value.filter(({ kind, keyTimes }) => keyTimes.length > 1 && !WITHOUT_CURVES.includes(kind)),
);
const row = computed(
	(): TimelineRow | undefined => rows.value.find(({ pointer }) => pointer === chosenTimeline.value) ?? rows.value[0],
);
const rowPointer = computed(() => row.value?.pointer);
const cursorTimeline = computed(() => subject.value?.timeline?.pointer);

effect(() => {
	if (cursorTimeline.value !== undefined) chosenTimeline.value = cursorTimeline.value;
});

const written = derived(() => {
	const [version, timeline] = [textVersion.value, rowPointer.value];
	if (version === null || timeline === undefined) return null;
	return async () => ({ version, timeline, curves: await callHost("curves", { version, timeline }) });
});

/** Edits the curve that the playhead is on. */
export function CurveSection(): JSX.Element {
	if (!row.value) return <p class="empty">Pick an animation with a timeline that eases from one key to another.</p>;
	const { pointer, keyTimes } = row.value;
	const keyBefore = keyTimes.findLastIndex((seconds) => seconds <= time.value);
	const index = Math.max(0, Math.min(keyBefore, keyTimes.length - 2));
	const [start = 0, end = 0] = keyTimes.slice(index);
	const answer = written.value.value?.timeline === pointer ? written.value.value : undefined;
	const curve = answer?.curves?.[index];
	const channel = Math.min(chosenChannel.value, (curve?.channels.length ?? 1) - 1);
	const plotted = curve?.channels[channel];
	const setTo =
		(wanted: SetCurveIntent["curve"], only?: number): IntentMaker =>
		({ version }) =>
			version === answer?.version
				? { kind: "setCurve", key: `${pointer}/${index}`, curve: wanted, channel: only }
				: "The text has changed since this curve was drawn.";

	return (
		<>
			<div class="bar curve-bar">
				<Picker
					label="Timeline"
					choices={rows.value.map(({ pointer: value, label }) => ({ value, label }))}
					value={pointer}
					onPick={(value) => {
						chosenTimeline.value = value;
					}}
				/>
				{curve && curve.channels.length > 1 && (
					<Picker
						label="Channel"
						choices={numbered(curve.channels.map(({ name }) => name))}
						value={channel}
						onPick={(value) => {
							chosenChannel.value = value;
						}}
					/>
				)}
				<span class="spacer" />
				<Picker
					label="Ease"
					choices={[
						{ value: -1, label: `${KIND_LABELS[curve?.kind ?? "linear"]}…` },
						...numbered(EASES.map(({ label }) => label)),
					]}
					value={-1}
					disabled={!curve}
					onPick={(value) => EASES[value] && makeEdit(setTo(EASES[value].curve))}
				/>
			</div>
			{answer?.curves === null && <p class="empty">Mend this timeline's problems to edit its curves.</p>}
			{plotted && (
				<CurvePlot
					curve={plotted}
					stepped={curve?.kind === "stepped"}
					times={[start, end]}
					setHandles={(handles) => setTo(handles, channel)}
				/>
			)}
		</>
	);
}

function numbered(labels: readonly string[]): Choice<number>[] {
	return labels.map((label, value) => ({ value, label }));
}
