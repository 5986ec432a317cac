import { type QuickPickItem, Uri, window } from "vscode";
import { folderOf } from "../bundle/bundle-uri";
import { plainText } from "../plain-text";
import { fileName } from "./file-name";

interface AtlasItem extends QuickPickItem {
	/** Undefined for the item that opens a file dialog. */
	readonly choice?: AtlasChoice;
}

/** With no `atlas`, Rigscope finds the rig's own. */
export interface AtlasChoice {
	readonly atlas: string | undefined;
}

/** Asks which atlas to draw a rig with. Undefined when the user backs out. */
export async function pickAtlas(
	rig: Uri,
	candidates: readonly string[],
	current: string | undefined,
): Promise<AtlasChoice | undefined> {
	const atlases = new Set(current === undefined ? candidates : [...candidates, current]);
	const items: AtlasItem[] = [
		...[...atlases].map((atlas) => ({
			label: plainText(fileName(Uri.parse(atlas))),
			description: atlas === current ? "on show" : undefined,
			choice: { atlas },
		})),
		{ label: "$(sparkle) Automatic", description: "the atlas that fits the rig", choice: { atlas: undefined } },
		{ label: "$(folder-opened) Browse…" },
	];
	const item = await window.showQuickPick(items, { placeHolder: `Pick the atlas to draw ${fileName(rig)} with` });
	return item && (item.choice ?? browse(rig));
}

async function browse(rig: Uri): Promise<AtlasChoice | undefined> {
	const picked = await window.showOpenDialog({
		defaultUri: folderOf(rig),
		filters: { "Spine atlas": ["atlas", "txt"] },
		openLabel: "Use Atlas",
	});
	return picked?.[0] && { atlas: picked[0].toString() };
}
