import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { clamped } from "../../../core/base/numbers";
import type { SetCurveIntent } from "../../../core/protocol/picture-intents";
import { setter } from "../../controls/fields";
import { type Choice, Picker } from "../../controls/picker";
import type { Section } from "../feature";
import { CurvePlot } from "./curve-plot";
import type { Editor } from "./editor";
import { type IntentMaker, makeEdit } from "./picture-edit";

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

/** Edits the curve that the playhead is on. */
export function curveSection(editor: Editor): Section {
	const { session } = editor;
	const chosenTimeline = signal<string | undefined>(undefined);
	const chosenChannel = signal(0);
	const rows = computed(() =>
		editor.writtenTimelines.value.filter(({ kind, keyTimes }) => keyTimes.length > 1 && !WITHOUT_CURVES.includes(kind)),
	);
	const row = computed(() => rows.value.find(({ pointer }) => pointer === chosenTimeline.value) ?? rows.value[0]);
	const rowPointer = computed(() => row.value?.pointer);
	const cursorTimeline = computed(() => session.cursor.subject.value?.timeline?.pointer);
	session.effect(() => {
		if (cursorTimeline.value !== undefined) chosenTimeline.value = cursorTimeline.value;
	});
	const written = session.query(() => {
		const [version, timeline] = [editor.textVersion.value, rowPointer.value];
		if (version === null || timeline === undefined) return null;
		return async () => ({ version, timeline, curves: await session.call("curves", { version, timeline }) });
	});
	return { id: "curve", title: "Curve", Content: CurveSection, isHidden: () => !editor.isOn.value };

	function CurveSection(): JSX.Element {
		if (!row.value) return <p class="empty">Pick an animation with a timeline that eases from one key to another.</p>;
		const { pointer, keyTimes } = row.value;
		const keyBefore = keyTimes.findLastIndex((seconds) => seconds <= session.playback.time.value);
		const index = clamped(keyBefore, 0, keyTimes.length - 2);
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
						onPick={setter(chosenTimeline)}
					/>
					{curve && curve.channels.length > 1 && (
						<Picker
							label="Channel"
							choices={numbered(curve.channels.map(({ name }) => name))}
							value={channel}
							onPick={setter(chosenChannel)}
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
						onPick={(value) => EASES[value] && makeEdit(editor, setTo(EASES[value].curve))}
					/>
				</div>
				{answer?.curves === null && <p class="empty">Fix this timeline's problems to edit its curves.</p>}
				{plotted && (
					<CurvePlot
						editor={editor}
						curve={plotted}
						stepped={curve?.kind === "stepped"}
						times={[start, end]}
						setHandles={(handles) => setTo(handles, channel)}
					/>
				)}
			</>
		);
	}
}

function numbered(labels: readonly string[]): Choice<number>[] {
	return labels.map((label, value) => ({ value, label }));
}
