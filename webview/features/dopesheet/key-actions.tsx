import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../../../core/base/wording";
import { IconButton } from "../../controls/icon-button";
import type { KeyTool } from "./key-tool";

/** The dopesheet's buttons for the selected keys. The Delete key works only while they are on show. */
export function KeyActions({ keyTool }: { readonly keyTool: KeyTool }): JSX.Element | null {
	const { editor } = keyTool;
	function onKey(event: KeyboardEvent): void {
		const isElsewhere = event.target instanceof Element && event.target.matches("input, select, .stage");
		const isDelete = (event.key === "Delete" || event.key === "Backspace") && !event.repeat;
		if (!editor.isOn.value || !isDelete || isElsewhere || keyTool.selected.value.length === 0) return;
		event.preventDefault();
		void keyTool.deleteSelected();
	}

	useEffect(() => {
		document.addEventListener("keydown", onKey);
		return () => document.removeEventListener("keydown", onKey);
	}, []);
	if (!editor.isOn.value) return null;
	const count = keyTool.selected.value.length;
	const keys = count === 0 ? "the selected keys" : counted(count, "key");
	return (
		<>
			<IconButton
				icon="copy"
				label={`Copy ${keys} to the playhead`}
				disabled={count === 0}
				onClick={() => keyTool.copySelectedTo(editor.session.playback.time.value)}
			/>
			<IconButton
				icon="trash"
				label={`Delete ${keys}`}
				shortcut="Delete"
				disabled={count === 0}
				onClick={() => keyTool.deleteSelected()}
			/>
		</>
	);
}
