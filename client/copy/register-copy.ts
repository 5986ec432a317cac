import { commands, Disposable, env, type TextEditor, UIKind, window } from "vscode";
import type { Clip } from "../../core/protocol/copying";
import type { Refusal } from "../../core/protocol/intents";
import { plainText } from "../plain-text";
import { cursorOf } from "../refactor/register-refactor";
import { withProgress } from "../refactor/with-progress";
import type { RigServer } from "../rig-server";
import { paste } from "./paste";

/** The clipboard holds the intent that pastes the keys, so a copy reaches other windows, and `rigscope edit` too. */
export function registerCopy(server: RigServer): Disposable {
	// Other text may be copied before the paste, and a browser may deny the clipboard.
	let lastCopied: Clip | undefined;
	return Disposable.from(
		registerInEditor("rigscope.copyAnimation", async (editor) => {
			const clip = await copy(server, editor);
			if (!clip || "refusal" in clip) return clip;
			lastCopied = clip;
			await env.clipboard.writeText(JSON.stringify(clip));
			window.setStatusBarMessage('Copied. Run "Rigscope: Paste Animation" in any rig.', SHOWN_MS);
			return undefined;
		}),
		registerInEditor("rigscope.pasteAnimation", async (editor) => {
			const clip = await clipToPaste(lastCopied);
			return clip ? paste(server, editor, clip) : { refusal: 'Run "Rigscope: Copy Animation" first.' };
		}),
	);
}

const SHOWN_MS = 5000;

function registerInEditor(command: string, run: (editor: TextEditor) => Promise<Refusal | undefined>): Disposable {
	return commands.registerCommand(command, async () => {
		const editor = window.activeTextEditor;
		const refused = editor ? await run(editor) : { refusal: "Put the cursor in a Spine skeleton first." };
		if (refused) void window.showWarningMessage(plainText(refused.refusal));
	});
}

/** Nothing when the user backs out. */
async function copy(server: RigServer, editor: TextEditor): Promise<Clip | Refusal | undefined> {
	const { textDocument, range } = cursorOf(editor);
	const offers = await server.request("rigscope/copyOffers", { textDocument, range });
	if (!offers || "refusal" in offers) return offers ?? NOT_COPIED;
	const items = offers.map(({ label, keys }) => ({ label: plainText(label), keys }));
	if (items.length === 0) return { refusal: "This rig has no animation to copy." };
	const chosen = items.length > 1 ? await window.showQuickPick(items, { placeHolder: "Copy what?" }) : items[0];
	if (!chosen) return undefined;
	const clip = await withProgress("Copying", (token) =>
		server.request("rigscope/copy", { textDocument, keys: chosen.keys }, token),
	);
	return clip === "cancelled" ? undefined : (clip ?? NOT_COPIED);
}

const NOT_COPIED: Refusal = { refusal: "The file has changed, so nothing was copied." };

/** Where a browser denies the clipboard, VS Code answers only once its own error message is closed. */
function clipToPaste(lastCopied: Clip | undefined): PromiseLike<Clip | undefined> {
	const read = env.clipboard.readText().then((text) => clipIn(text) ?? lastCopied);
	if (!lastCopied || env.uiKind !== UIKind.Web) return read;
	return Promise.race([read, new Promise<Clip>((resolve) => setTimeout(resolve, CLIPBOARD_WAIT_MS, lastCopied))]);
}

const CLIPBOARD_WAIT_MS = 2000;

function clipIn(text: string): Clip | undefined {
	try {
		const clip = JSON.parse(text);
		return clip?.kind === "pasteAnimation" && Array.isArray(clip.animations) ? clip : undefined;
	} catch {
		return undefined;
	}
}
