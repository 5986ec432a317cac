import { Disposable, TabInputCustom, type Uri, type WebviewPanel, window, workspace } from "vscode";
import { BINARY_SCHEME, fileBehind, textUriOf } from "../../core/protocol/binary-uri";
import { OLD_VERSIONS, OLDEST_VERSION } from "../../core/protocol/version";
import { binaryEditorVersion } from "../../core/sniff/binary-version";
import { plainText } from "../plain-text";
import { fileName } from "../preview/file-name";
import type { RigServer } from "../rig-server";
import { BinaryFiles, isJsonRig } from "./binary-files";

const AS_JSON = "rigscope.binaryAsJson";
const AS_PREVIEW = "rigscope.binaryPreview";

/** The two ways to open a binary skeleton. `showPreview` fills an editor with the preview of a rig. */
export function registerBinaries(server: RigServer, showPreview: (view: WebviewPanel, rig: Uri) => void): Disposable {
	const files = new BinaryFiles(server);
	const editor = (viewType: string, resolve: (file: Uri, view: WebviewPanel) => Promise<void> | void): Disposable =>
		window.registerCustomEditorProvider(viewType, {
			openCustomDocument: (uri) => ({ uri, dispose: () => {} }),
			resolveCustomEditor: ({ uri }, view) => resolve(uri, view),
		});
	return Disposable.from(
		files,
		workspace.registerFileSystemProvider(BINARY_SCHEME, files, { isCaseSensitive: true }),
		editor(AS_PREVIEW, (file, view) => showPreview(view, textUriOf(fileBehind(file)))),
		// Only a custom editor can claim a file's name, so this one hands over to the text editor.
		editor(AS_JSON, async (file, view) => {
			// The preview stays for a side of a diff, and for a damaged file: it says why, and follows the next export.
			if (!(await handOver(file, view).catch(() => false))) showPreview(view, textUriOf(fileBehind(file)));
		}),
	);
}

async function handOver(opened: Uri, view: WebviewPanel): Promise<boolean> {
	// After Save As, a binary's name is opened in the scheme of the texts.
	const file = fileBehind(opened);
	const bytes = await workspace.fs.readFile(file);
	const tab = window.tabGroups.all
		.flatMap(({ tabs }) => tabs)
		.find(
			({ input }) => input instanceof TabInputCustom && input.viewType === AS_JSON && `${input.uri}` === `${opened}`,
		);
	if (!tab) return false;
	const document = await workspace.openTextDocument(isJsonRig(bytes) ? file : textUriOf(file));
	const place = { viewColumn: tab.group.viewColumn, preview: tab.isPreview, preserveFocus: !tab.group.isActive };
	// VS Code must finish opening this editor before it can close it.
	setTimeout(async () => {
		// The user may have gone on to another file meanwhile.
		if (tab.isActive) await window.showTextDocument(document, place);
		view.dispose();
	});
	tellIfOld(file, bytes);
	return true;
}

function tellIfOld(file: Uri, bytes: Uint8Array): void {
	const old = OLD_VERSIONS.find((version) => binaryEditorVersion(bytes)?.startsWith(`${version}.`));
	if (!old) return;
	const remedy = `To save changes, upgrade it to ${OLDEST_VERSION} or later with the quick fix on its version.`;
	void window.showInformationMessage(plainText(`${fileName(file)} is a binary from Spine ${old}. ${remedy}`));
}
