import { spawn } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll } from "vitest";
import { createMessageConnection, type MessageConnection } from "vscode-languageserver/node";
import type { SavedView } from "../../../core/protocol/panel-messages";
import { inProject } from "../../../scripts/project-root";
import { createWorkspace } from "../../support/editor-workspace";
import { blockFiles } from "./block-rig";
import { PanelHost } from "./panel-host";

export interface PanelOptions {
	/** A folder of the workspace. Its first file is the rig. */
	files?: Record<string, string | Uint8Array>;
	/** Goes over a view whose camera has the origin in the middle, at one pixel a unit. */
	view?: SavedView;
}

/** Starts one language server for a test file. The result writes a rig to a new folder, and opens it there. */
export function useServer() {
	let server: MessageConnection;
	let workspace: string;

	beforeAll(async () => {
		const folders = await createWorkspace({});
		workspace = folders.workspace;
		const child = spawn(process.execPath, [inProject("dist/server.js"), "--stdio"]);
		server = createMessageConnection(child.stdout, child.stdin);
		await initialize(server, workspace);
		return async () => {
			// Its answer means that all earlier messages are written. One that is written after the kill fails the run.
			await server.sendRequest("shutdown");
			server.dispose();
			child.kill();
			return rm(folders.scratch, { recursive: true, force: true });
		};
	}, 60_000);

	return async ({ files = blockFiles(), view }: PanelOptions, deliver: (json: string) => unknown) => {
		const folder = await mkdtemp(join(workspace, "rig-"));
		for (const [name, content] of Object.entries(files)) {
			await mkdir(dirname(join(folder, name)), { recursive: true });
			await writeFile(join(folder, name), content);
		}
		const path = join(folder, Object.keys(files)[0]);
		const savedView = { camera: { x: 0, y: 0, zoom: 1 }, ...view };
		return new PanelHost(deliver, server, path, await readFile(path, "utf8"), savedView);
	};
}

async function initialize(server: MessageConnection, workspace: string) {
	server.onRequest(() => null);
	server.listen();
	const workspaceFolders = [{ uri: pathToFileURL(workspace).href, name: "workspace" }];
	await server.sendRequest("initialize", { processId: process.pid, rootUri: null, workspaceFolders, capabilities: {} });
	await server.sendNotification("initialized", {});
}
