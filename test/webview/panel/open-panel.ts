import { spawn } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { createMessageConnection, type MessageConnection } from "vscode-languageserver/node";
import type { SavedView } from "../../../core/protocol/panel-messages";
import { inProject } from "../../../scripts/project-root";
import { launchBrowser, loadEntry } from "../../support/browser";
import { createWorkspace } from "../../support/editor-workspace";
import { blockFiles } from "./block-rig";
import { PanelDriver } from "./panel-driver";
import { PanelHost } from "./panel-host";

interface PanelOptions {
	/** A folder of the workspace. Its first file is the rig. */
	files?: Record<string, string | Uint8Array>;
	/** Goes over a view whose camera has the origin in the middle, at one pixel a unit. */
	view?: SavedView;
}

/** Starts one panel and one server for a test file. Each test opens a rig of its own in them, as a user would. */
export function usePanel(): (options?: PanelOptions) => Promise<PanelDriver> {
	let page: Page;
	let server: MessageConnection;
	let workspace: string;
	let host: PanelHost | undefined;
	const errors: Error[] = [];
	const cleanUps: (() => unknown)[] = [];

	beforeAll(async () => {
		const folders = await createWorkspace({});
		workspace = folders.workspace;
		const child = spawn(process.execPath, [inProject("dist/server.js"), "--stdio"]);
		server = createMessageConnection(child.stdout, child.stdin);
		cleanUps.push(
			() => rm(folders.scratch, { recursive: true, force: true }),
			() => child.kill(),
			() => server.dispose(),
		);
		const browser = await launchBrowser();
		cleanUps.push(() => browser.close());
		page = await loadEntry(browser, "webview/main.tsx", { prepare });
		cleanUps.push(() => page.close());
		await initialize(server, workspace);
	}, 60_000);

	async function prepare(page: Page) {
		page.on("pageerror", (error) => errors.push(error));
		await page.setViewportSize({ width: 600, height: 800 });
		await page.route("**/{spine-*,*-worker}.js", (route) =>
			route.fulfill({ path: inProject(`dist/webview${new URL(route.request().url()).pathname}`) }),
		);
		await page.exposeFunction("toHost", (message) => host?.receive(message));
		await page.addInitScript(
			"window.acquireVsCodeApi = () => ({ postMessage: (message) => void toHost(message), setState() {} });",
		);
	}

	afterEach(() => expect(errors.splice(0)).toEqual([]));
	afterAll(async () => {
		for (const cleanUp of cleanUps.toReversed()) await cleanUp();
	});

	return async ({ files = blockFiles(), view } = {}) => {
		const folder = await mkdtemp(join(workspace, "rig-"));
		for (const [name, content] of Object.entries(files)) {
			await mkdir(dirname(join(folder, name)), { recursive: true });
			await writeFile(join(folder, name), content);
		}
		const path = join(folder, Object.keys(files)[0]);
		const savedView = { camera: { x: 0, y: 0, zoom: 1 }, ...view };
		host = new PanelHost(page, server, path, await readFile(path, "utf8"), savedView);
		// A test that failed may have left a drag under way.
		await page.keyboard.press("Escape");
		await page.mouse.up();
		await page.mouse.move(0, 0);
		await host.open();
		const panel = new PanelDriver(page, host);
		await panel.settled();
		return panel;
	};
}

async function initialize(server: MessageConnection, workspace: string) {
	server.onRequest(() => null);
	server.listen();
	const workspaceFolders = [{ uri: pathToFileURL(workspace).href, name: "workspace" }];
	await server.sendRequest("initialize", { processId: process.pid, rootUri: null, workspaceFolders, capabilities: {} });
	await server.sendNotification("initialized", {});
}
