import { untracked } from "@preact/signals";
import type { Feature } from "../feature";
import { boneTool, drawBoneTool } from "./bone-tool";
import { curveSection } from "./curve-section";
import { EditBar, EditToggle } from "./edit-bar";
import type { Editor } from "./editor";
import { keyTimeNear, timeToWrite } from "./key-times";
import { listenForEditingKeys } from "./keyboard";
import { OrderSection } from "./order-section";
import { drawVertexTool, vertexTool } from "./vertex-tool";

export function editingFeature(editor: Editor): Feature {
	listenForEditingKeys(editor);
	keepPlayheadOnKeys(editor);
	return {
		ToolbarButton: () => <EditToggle editor={editor} />,
		Bar: () => <EditBar editor={editor} />,
		sections: [
			curveSection(editor),
			{
				id: "order",
				title: "Order",
				Content: () => <OrderSection editor={editor} />,
				isHidden: () => !editor.isOn.value,
			},
		],
		snapTime: (seconds) => (editor.isOn.value ? nearestFrame(editor, seconds) : undefined),
		tool: (at, event) => {
			// The middle button, or Alt, leaves the press to the tool that pans.
			if (!editor.isOnStage.value || event.button !== 0 || event.altKey) return undefined;
			return (editor.target.value === "vertices" ? vertexTool : boneTool)(editor, at, event);
		},
		overlay: (pen, { frame, subject }) => {
			if (!editor.isOnStage.value) return;
			if (editor.target.value === "vertices") drawVertexTool(editor, pen, subject);
			else drawBoneTool(editor, pen, frame);
		},
	};
}

/** A pause stops between frames, and a step can end a hair beside a key. A key written there would be a slip. */
function keepPlayheadOnKeys(editor: Editor): void {
	const { session, isOnStage } = editor;
	const { time, timelines } = session.playback;
	let wasFree = true;
	session.effect(() => {
		const isFree = !isOnStage.value;
		const justStopped = wasFree && !isFree;
		wasFree = isFree;
		if (isFree) return;
		const [seconds, rows] = [time.value, timelines.peek()];
		untracked(() => {
			const isOnKey = rows.some(({ keyTimes }) => keyTimes.includes(seconds));
			const wanted = isOnKey
				? seconds
				: (keyTimeNear(seconds, rows) ?? (justStopped ? nearestFrame(editor, seconds) : seconds));
			if (justStopped || wanted !== seconds) session.playback.seek(wanted);
		});
	});
}

function nearestFrame({ session }: Editor, seconds: number): number {
	const { fps, timelines } = session.playback;
	return timeToWrite(Math.round(seconds * fps.value) / fps.value, fps.value, timelines.value);
}
