import { beforeAll } from "vitest";
import type { Settings } from "../../scripts/tools/editor-profile";
import { type Editor, type Opening, openEditor } from "./editor";

let editor: Editor | undefined;
let settings: Settings;

/** Lets the suites of a test file take turns in one window, which costs as much to open as most of them do to run. */
export function shareEditor(more: Settings = {}): void {
	beforeAll(() => {
		// A window that was opened on a file would otherwise restore no other editor when it reloads.
		settings = { "window.restoreWindows": "preserve", ...more };
		return async () => {
			await editor?.close();
			editor = undefined;
		};
	});
}

/** The file's window, with nothing in its workspace but this. Views are saved by path, so give each suite's rigs their own names. */
export async function editorWith(opening: Opening): Promise<Editor> {
	await editor?.startOver(opening);
	editor ??= await openEditor({ ...opening, settings });
	return editor;
}
