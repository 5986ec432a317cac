import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../controls/counted";
import { IconButton } from "../controls/icon-button";
import { time } from "../state/selection";
import { copySelectedTo, deleteSelected, selectedKeys } from "./key-tool";
import { editing } from "./mode";

/** The dopesheet's buttons for the selected keys. The Delete key works only while they are on show. */
export function KeyActions(): JSX.Element | null {
	useEffect(() => {
		document.addEventListener("keydown", onKey);
		return () => document.removeEventListener("keydown", onKey);
	}, []);
	if (!editing.value) return null;
	const count = selectedKeys.value.length;
	const keys = count === 0 ? "the selected keys" : counted(count, "key");
	return (
		<>
			<IconButton
				icon="copy"
				label={`Copy ${keys} to the playhead`}
				disabled={count === 0}
				onClick={() => copySelectedTo(time.value)}
			/>
			<IconButton
				icon="trash"
				label={`Delete ${keys}`}
				shortcut="Delete"
				disabled={count === 0}
				onClick={deleteSelected}
			/>
		</>
	);
}

function onKey(event: KeyboardEvent): void {
	const isElsewhere = event.target instanceof Element && event.target.matches("input, select, .stage");
	const isDelete = (event.key === "Delete" || event.key === "Backspace") && !event.repeat;
	if (!editing.value || !isDelete || isElsewhere || selectedKeys.value.length === 0) return;
	event.preventDefault();
	void deleteSelected();
}
