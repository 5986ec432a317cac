import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { launchBrowser, loadEntry } from "../../support/browser";
import { PanelDriver } from "./panel-driver";
import type { PanelHost } from "./panel-host";
import { type PanelOptions, useServer } from "./use-server";

/** Starts one panel and one server for a test file. Each test opens a rig of its own in them, as a user would. */
export function usePanel(): (options?: PanelOptions) => Promise<PanelDriver> {
	let page: Page;
	const openHost = useServer();
	let host: PanelHost | undefined;
	const errors: Error[] = [];
	const cleanUps: (() => unknown)[] = [];

	beforeAll(async () => {
		const browser = await launchBrowser();
		cleanUps.push(() => browser.close());
		page = await loadEntry(browser, "webview/main.tsx", { prepare });
		cleanUps.push(() => page.close());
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

	async function deliver(json: string) {
		const dispatch = (json: string) => {
			const toBytes = (base64: string) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
			const data = JSON.parse(json, (_, value) => (value?.base64 ? toBytes(value.base64) : value));
			// Unlike `postMessage`, this has the page act on it before the test goes on.
			window.dispatchEvent(new MessageEvent("message", { data }));
		};
		// A page that is closing or reloading drops its messages, as a webview does.
		await page.evaluate(dispatch, json).catch(() => {});
	}

	afterEach(() => expect(errors.splice(0)).toEqual([]));
	afterAll(async () => {
		for (const cleanUp of cleanUps.toReversed()) await cleanUp();
	});

	return async (options = {}) => {
		host = await openHost(options, deliver);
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
