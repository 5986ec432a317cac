import { type QuickPickItem, QuickPickItemKind, Uri, window, workspace } from "vscode";
import { fromBase64 } from "../../core/base/base64";
import type { ConfigChange } from "../../core/protocol/config";
import { ENGINE_NAMES, ENGINES, type Engine, engineName } from "../../core/protocol/engine";
import type { Target } from "../../core/protocol/requests";
import { FORMAT_VERSIONS } from "../../core/protocol/version";
import type { RigServer } from "../rig-server";

/** Asks for an engine or a version, and writes it to the rig's config, which is made if there is none. */
export async function chooseTarget(server: RigServer, target: Target): Promise<void> {
	if (!target.config)
		return void window.showInformationMessage("Save the rig in a folder first, for its config to go in.");
	const config = Uri.parse(target.config);
	const placeHolder = `What loads the rigs? This is saved in ${workspace.asRelativePath(config)}`;
	const choice = await window.showQuickPick(choicesFor(target), { placeHolder, matchOnDescription: true });
	const change = choice && (choice.change ?? (await choice.ask?.()));
	if (!change) return;
	const refusal = await writeChange(server, config, change);
	if (refusal) void window.showWarningMessage(refusal);
}

interface Choice extends QuickPickItem {
	readonly change?: ConfigChange;
	readonly ask?: () => Promise<ConfigChange | undefined>;
}

function choicesFor(target: Target): Choice[] {
	const ticked = (label: string, isInForce: boolean): string => `${isInForce ? "$(check)" : "$(blank)"} ${label}`;
	return [
		{ label: "Engine", kind: QuickPickItemKind.Separator },
		...engineItems(target).map(
			({ label, description, engine, picked }): Choice => ({
				label: ticked(label, picked),
				description,
				change: { setting: "engines", value: [engine] },
			}),
		),
		{ label: ticked("Several engines…", false), ask: () => askForEngines(target) },
		{
			label: ticked("Any engine", target.engines.length === 0),
			description: "warn of what any of them fails on",
			change: { setting: "engines", value: [] },
		},
		{ label: "Runtime version", kind: QuickPickItemKind.Separator },
		...FORMAT_VERSIONS.map(
			(value): Choice => ({
				label: ticked(`Spine ${value}`, target.runtime === value),
				change: { setting: "runtime", value },
			}),
		),
		{
			label: ticked("Any version", target.runtime === null),
			description: "check each rig as the version that it states",
			change: { setting: "runtime", value: null },
		},
	];
}

async function askForEngines(target: Target): Promise<ConfigChange | undefined> {
	const chosen = await window.showQuickPick(engineItems(target), { canPickMany: true });
	return chosen && { setting: "engines", value: chosen.map(({ engine }) => engine) };
}

function engineItems({
	engines,
	project,
}: Target): { label: string; description: string; engine: Engine; picked: boolean }[] {
	return ENGINES.map((engine) => ({
		label: engineName(engine, project ?? undefined),
		description: ENGINE_NAMES[engine].runtime,
		engine,
		picked: engines.includes(engine),
	}));
}

/** Resolves to the reason, when it could not. */
async function writeChange(server: RigServer, config: Uri, change: ConfigChange): Promise<string | undefined> {
	const unsaved = workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.toString() === config.toString());
	if (unsaved) return `${workspace.asRelativePath(config)} has unsaved changes. Save it first.`;
	// Saving through a document would run the user's format on save.
	const result = await server.request("rigscope/editConfig", { uri: config.toString(), ...change });
	if (!result || "refusal" in result) return result?.refusal;
	await workspace.fs.writeFile(config, fromBase64(result.base64));
	return undefined;
}
