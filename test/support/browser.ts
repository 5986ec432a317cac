import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { build } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";
import { browserOptions } from "../../scripts/build/targets";
import { findChromium } from "../../scripts/tools/find-chromium";

/** Headless Chromium with software WebGL 2, which can reach nothing but 127.0.0.1. */
export function launchBrowser(flags: readonly string[] = []): Promise<Browser> {
	const executablePath = findChromium();
	if (!executablePath) throw new Error("No Chromium was found. Run `npm test` once, or set RIGSCOPE_CHROMIUM.");
	return chromium.launch({
		executablePath,
		args: [
			"--use-angle=swiftshader",
			"--enable-unsafe-swiftshader",
			// An emulated GPU takes ten times as long to paint a page as the plain software path.
			"--disable-gpu-compositing",
			"--disable-gpu-rasterization",
			"--disable-background-networking",
			"--disable-component-update",
			"--disable-sync",
			"--no-first-run",
			"--no-proxy-server",
			"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
			...flags,
		],
	});
}

export interface EntryOptions {
	/** Folders to serve, by the first segment of their URL: `{ art: "/a/b" }` serves /a/b/c.png at /art/c.png. */
	readonly folders?: Readonly<Record<string, string>>;
	/** Markup for the page's body, which comes before the script. */
	readonly body?: string;
	/** Runs before the page loads: the place for `addInitScript`, `exposeFunction` and listeners. */
	readonly prepare?: (page: Page) => Promise<unknown>;
}

/**
 * Bundles a source file as the webview is bundled, and loads it, with its styles, in a new page.
 * The file's exports are the page's global `entry`. Closing the page stops its server.
 */
export async function loadEntry(browser: Browser, entry: string, options: EntryOptions = {}): Promise<Page> {
	const files = await bundle(entry);
	const styles = files.has("/entry.css") ? '<link rel="stylesheet" href="/entry.css">' : "";
	const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${styles}`;
	files.set("/index.html", `${head}<body>${options.body ?? ""}<script src="/entry.js"></script></body>`);

	const server = createServer(async (request, response) => {
		const path = decodeURIComponent(new URL(request.url ?? "/", "http://127.0.0.1").pathname);
		const content = files.get(path) ?? (await readServed(path, options.folders ?? {}));
		response.writeHead(content === undefined ? 404 : 200, {
			"content-type": contentTypes.get(extname(path)) ?? "application/octet-stream",
		});
		response.end(content);
	});
	await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));

	const page = await browser.newPage();
	page.on("close", () => server.close());
	const errors: Error[] = [];
	page.on("pageerror", (error) => errors.push(error));
	await options.prepare?.(page);
	await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
	if (errors.length > 0) throw errors[0];
	return page;
}

const contentTypes = new Map([
	[".html", "text/html"],
	[".js", "text/javascript"],
	[".css", "text/css"],
	[".png", "image/png"],
]);

async function bundle(entry: string): Promise<Map<string, string | Uint8Array>> {
	const { outputFiles } = await build({
		...browserOptions,
		entryPoints: { entry },
		globalName: "entry",
		outdir: "dist",
		write: false,
	});
	return new Map(outputFiles.map((file) => [`/${basename(file.path)}`, file.contents]));
}

async function readServed(path: string, folders: Readonly<Record<string, string>>): Promise<Buffer | undefined> {
	const [, name = "", ...rest] = path.split("/");
	const folder = folders[name];
	if (folder === undefined || rest.includes("..")) return undefined;
	return readFile(join(folder, ...rest)).catch(() => undefined);
}
