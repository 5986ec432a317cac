import { commands, Disposable, env, type TextEditor, window } from "vscode";
import type { Refusal } from "../../core/protocol/intents";
import { plainText } from "../plain-text";
import { cursorOf } from "../refactor/register-refactor";
import { withProgress } from "../refactor/with-progress";
import type { RigServer } from "../rig-server";
import { paste } from "./paste";

/** The clipboard holds the intent that pastes the keys, so a copy reaches other windows, and `rigscope edit` too. */
export function registerCopy(server: RigServer): Disposable {
	const inEditor = (run: typeof copy) => async (): Promise<void> => {
		const editor = window.activeTextEditor;
		const refused = editor ? await run(server, editor) : { refusal: "Put the cursor in a Spine skeleton first." };
		if (refused) void window.showWarningMessage(plainText(refused.refusal));
	};
	return Disposable.from(
		commands.registerCommand("rigscope.copyAnimation", inEditor(copy)),
		commands.registerCommand("rigscope.pasteAnimation", inEditor(paste)),
	);
}

async function copy(server: RigServer, editor: TextEditor): Promise<Refusal | undefined> {
	const { textDocument, range } = cursorOf(editor);
	const offers = await server.request("rigscope/copyOffers", { textDocument, range });
	if (!offers || "refusal" in offers) return offers;
	const items = offers.map(({ label, keys }) => ({ label: plainText(label), keys }));
	if (items.length === 0) return { refusal: "This rig has no animation to copy." };
	const chosen = items.length > 1 ? await window.showQuickPick(items, { placeHolder: "Copy what?" }) : items[0];
	if (!chosen) return undefined;
	const clip = await withProgress("Copying", (token) =>
		server.request("rigscope/copy", { textDocument, keys: chosen.keys }, token),
	);
	if (clip === "cancelled") return undefined;
	if (!clip) return { refusal: "The file has changed, so nothing was copied." };
	if ("refusal" in clip) return clip;
	await env.clipboard.writeText(JSON.stringify(clip));
	window.setStatusBarMessage(`Copied: ${chosen.label}`, SHOWN_MS);
	return undefined;
}

const SHOWN_MS = 5000;
