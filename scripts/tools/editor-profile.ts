import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

export type Settings = Readonly<Record<string, unknown>>;

/** Makes a VS Code profile in a folder, apart from the user's own, and returns the flags that select it. */
export async function createEditorProfile(folder: string, settings: Settings = {}): Promise<string[]> {
	const userData = join(folder, "user");
	await mkdir(join(userData, "User"), { recursive: true });
	await writeFile(join(userData, "User", "settings.json"), JSON.stringify({ ...quietSettings, ...settings }));
	return ["--user-data-dir", userData, "--extensions-dir", join(folder, "extensions")];
}

/** Nothing opens, saves or goes online unasked. */
const quietSettings: Settings = {
	"workbench.startupEditor": "none",
	"workbench.secondarySideBar.defaultVisibility": "hidden",
	"workbench.editorLargeFileConfirmation": 1024,
	"workbench.enableExperiments": false,
	"chat.disableAIFeatures": true,
	"extensions.autoCheckUpdates": false,
	"extensions.ignoreRecommendations": true,
	"json.schemaDownload.enable": false,
	"files.autoSave": "off",
	"files.hotExit": "off",
	"security.workspace.trust.startupPrompt": "never",
	// `npm start` opens examples/, whose repository is the checkout around it.
	"git.openRepositoryInParentFolders": "always",
	"telemetry.telemetryLevel": "off",
};
