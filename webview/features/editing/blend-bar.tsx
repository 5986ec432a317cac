import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { rounded } from "../../../core/base/numbers";
import type { TimelineRow } from "../../../core/protocol/scene";
import { Slider } from "../../controls/fields";
import { Picker } from "../../controls/picker";
import type { Editor, EditorProps } from "./editor";
import { type IntentMaker, PictureEdit } from "./picture-edit";

interface Blend {
	readonly from: number;
	readonly to: number;
	readonly share: number;
}

export function BlendBar({ editor }: EditorProps): JSX.Element {
	const row = deformRow(editor);
	if (row && row.keyTimes.length > 1) return <BlendControls key={row.pointer} editor={editor} row={row} />;
	return <div class="bar edit-hint muted">Choose a mesh that has two deform keys to blend.</div>;
}

/** The slider shows the blend at the playhead, and nothing is written until the button is pressed. */
function BlendControls({ editor, row }: EditorProps & { readonly row: TimelineRow }): JSX.Element {
	const { time, playing } = editor.session.playback;
	const nextKey = Math.max(1, row.keyTimes.findLastIndex((seconds) => seconds < time.peek()) + 1);
	const to = Math.min(nextKey, row.keyTimes.length - 1);
	const chosen = useSignal<Blend>({ from: to - 1, to, share: 0.5 });
	const tried = useSignal<PictureEdit | null>(null);
	const last = row.keyTimes.length - 1;
	const amongKeys = ({ from, to, share }: Blend): Blend => ({
		from: Math.min(from, last),
		to: Math.min(to, last),
		share,
	});
	const blend = amongKeys(chosen.value);
	const forget = (): void => {
		tried.value = null;
	};
	useEffect(() => () => tried.peek()?.cancel(), [tried]);
	useSignalEffect(() => {
		time.value;
		if (playing.value) tried.peek()?.cancel();
		else untracked(showAfresh);
	});
	// An edit keeps the version of the text that it began with.
	useSignalEffect(() => {
		editor.textVersion.value;
		untracked(() => tried.value && showAfresh());
	});

	function showAfresh(): void {
		tried.value?.cancel();
		change({});
	}
	function change(part: Partial<Blend>): void {
		// Not `blend`: an effect may run between a pick and the render that shows it.
		chosen.value = amongKeys({ ...chosen.peek(), ...part });
		tried.value ??= new PictureEdit(editor, forget);
		tried.value.show(intentOf(row, chosen.value));
	}
	function write(): void {
		void (tried.value ?? new PictureEdit(editor)).commit(intentOf(row, blend));
		forget();
	}

	const choices = row.keyTimes.map((seconds, value) => ({ value, label: `${seconds} s` }));
	return (
		<div class="bar blend-bar">
			<Picker label="Blend from the key at" choices={choices} value={blend.from} onPick={(from) => change({ from })} />
			<Slider label="Blend" min={0} max={1} step={0.01} value={blend.share} onChange={(share) => change({ share })} />
			<Picker label="Blend to the key at" choices={choices} value={blend.to} onPick={(to) => change({ to })} />
			<span class="figure">{Math.round(blend.share * 100)}%</span>
			<button type="button" class="text-button" aria-pressed={tried.value !== null} onClick={write}>
				Key at {rounded(time.value)} s
			</button>
		</div>
	);
}

function intentOf({ pointer }: TimelineRow, blend: Blend): IntentMaker {
	return ({ at }) => ({ kind: "blendDeform", timeline: pointer, time: at?.time ?? 0, ...blend });
}

function deformRow(editor: Editor): TimelineRow | undefined {
	const shown = editor.slot.value;
	return editor.writtenTimelines.value.find(({ deforms }) =>
		deforms?.some(({ skin, slot, key }) => skin === shown?.skin && slot === shown.name && key === shown.key),
	);
}
