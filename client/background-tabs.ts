import { Disposable, TabInputText, type Uri, window, workspace } from "vscode";
import { mayBeSkeletonName } from "../core/sniff/file-names";
import { isSkeleton } from "../core/sniff/is-skeleton";
import type { RigServer } from "./rig-server";

/**
 * Keeps the rigs of background tabs in Problems. After a reload or a rename, VS Code loads a tab's document only once
 * it is shown, so the server is asked to check those from disk.
 */
export function followBackgroundTabs(server: RigServer): Disposable {
	let verdicts = new Map<string, Promise<boolean>>();
	let sent: readonly string[] = [];

	const update = async (): Promise<void> => {
		const current = new Map(unloadedTabs().map((uri) => [`${uri}`, verdicts.get(`${uri}`) ?? holdsSkeleton(uri)]));
		verdicts = current;
		const isRig = await Promise.all(current.values());
		const uris = [...current.keys()].filter((_, index) => isRig[index]);
		// With nothing new to say, a workspace that has no rig never starts the server.
		if (verdicts !== current || uris.join() === sent.join()) return;
		sent = uris;
		// The client tells the user of a failure itself.
		await server.request("rigscope/backgroundTabs", { uris }).catch(() => undefined);
	};

	void update();
	return Disposable.from(
		window.tabGroups.onDidChangeTabs(update),
		server.onDidChangeFiles(({ uris }) => {
			// No file is named after a restart, when the server has forgotten the tabs.
			if (uris.length > 0) return;
			sent = [];
			void update();
		}),
	);
}

function unloadedTabs(): Uri[] {
	const loaded = new Set(workspace.textDocuments.map(({ uri }) => `${uri}`));
	return window.tabGroups.all
		.flatMap(({ tabs }) => tabs)
		.flatMap(({ input, isActive }) => (input instanceof TabInputText && !isActive ? [input.uri] : []))
		.filter((uri) => mayBeSkeletonName(uri.path) && !loaded.has(`${uri}`));
}

async function holdsSkeleton(uri: Uri): Promise<boolean> {
	try {
		if ((await workspace.fs.stat(uri)).size > LARGEST_SYNCED) return false;
		return isSkeleton(new TextDecoder().decode(await workspace.fs.readFile(uri)));
	} catch {
		return false;
	}
}

/** VS Code shows extensions no document that is larger. */
const LARGEST_SYNCED = 50 * 2 ** 20;
