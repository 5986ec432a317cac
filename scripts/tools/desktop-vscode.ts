import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { cacheFolder } from "./cache-folder";

/** Pinned to the release that code-server wraps, so that both launchers test one VS Code and a cached copy needs no network. */
const version = "1.114.0";

/** Downloads desktop VS Code into the cache folder, unless it is there already, and returns its executable. */
export async function downloadDesktopVSCode(): Promise<string> {
	if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
		throw new Error("there is no display for its window");
	}
	const cachePath = join(cacheFolder(), "vscode");
	await mkdir(cachePath, { recursive: true });
	return downloadAndUnzipVSCode({ version, cachePath, timeout: 10_000 });
}
