import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { type EntryOptions, launchBrowser, loadEntry } from "../support/browser";

/** One page for a test file. The result calls an export of the entry in that page. */
export function useEntry(path: string, options?: EntryOptions) {
	let browser: Browser;
	let page: Page;
	beforeAll(async () => {
		browser = await launchBrowser();
		page = await loadEntry(browser, path, options);
	});
	afterAll(() => browser.close());
	return (name: string, ...args: unknown[]) => page.evaluate(([name, args]) => entry[name](...args), [name, args]);
}
