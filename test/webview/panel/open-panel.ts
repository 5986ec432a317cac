import { spawn } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { test as base, expect, onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import type { SavedView } from "../../../core/protocol/panel-messages";
import { inProject } from "../../../scripts/project-root";
import { launchBrowser, loadEntry } from "../../support/browser";
import { createWorkspace } from "../../support/editor-workspace";
import { blockFiles } from "./block-rig";
import { PanelDriver } from "./panel-driver";
import { PanelHost } from "./panel-host";

export interface PanelOptions {
	/** The workspace, which holds the rig as rig.json. */
	files?: Record<string, string | Uint8Array>;
	/** Goes over a view whose camera has the origin in the middle, at one pixel a unit. */
	view?: SavedView;
	/** No picture is expected. */
	blank?: boolean;
	/** Runs before the page loads. */
	prepare?: (page: Page) => Promise<unknown>;
}

export const test = base.extend<{ browser: Browser; open: (options?: PanelOptions) => Promise<PanelDriver> }>({
	browser: [
		// biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
		async ({}, use) => {
			const browser = await launchBrowser();
			await use(browser);
			await browser.close();
		},
		{ scope: "file" },
	],
	open: ({ browser }, use) => use((options) => openPanel(browser, options)),
});

async function openPanel(browser: Browser, options: PanelOptions = {}): Promise<PanelDriver> {
	const { scratch, workspace } = await createWorkspace({ files: options.files ?? blockFiles() });
	onTestFinished(() => rm(scratch, { recursive: true, force: true }));
	const view = { camera: { x: 0, y: 0, zoom: 1 }, skins: [], ...options.view };
	const text = await readFile(join(workspace, "rig.json"), "utf8");
	const host = new PanelHost(await startServer(workspace), workspace, text, view);

	const errors: Error[] = [];
	const page = await loadEntry(browser, "webview/main.tsx", {
		async prepare(page) {
			page.on("pageerror", (error) => errors.push(error));
			await page.setViewportSize({ width: 600, height: 800 });
			await page.route("**/spine-*.js", (route) =>
				route.fulfill({ path: inProject(`dist/webview${new URL(route.request().url()).pathname}`) }),
			);
			await host.attach(page);
			await options.prepare?.(page);
		},
	});
	onTestFinished(async () => {
		await page.close();
		expect(errors).toEqual([]);
	});
	if (!options.blank) await page.locator(".loading").waitFor({ state: "detached" });
	return new PanelDriver(page, host);
}

async function startServer(workspace: string) {
	const child = spawn(process.execPath, [inProject("dist/server.js"), "--stdio"]);
	const server = createMessageConnection(child.stdout, child.stdin);
	onTestFinished(() => {
		server.dispose();
		child.kill();
	});
	server.onRequest(() => null);
	server.listen();
	const workspaceFolders = [{ uri: pathToFileURL(workspace).href, name: "workspace" }];
	await server.sendRequest("initialize", { processId: process.pid, rootUri: null, workspaceFolders, capabilities: {} });
	await server.sendNotification("initialized", {});
	return server;
}
