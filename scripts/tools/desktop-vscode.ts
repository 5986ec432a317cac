import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { cacheFolder } from "./cache-folder";

/** The release that code-server wraps. With a fixed version, a cached copy starts without the network. */
const version = "1.114.0";

export const hasDisplay: boolean =
	process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Downloads desktop VS Code into the cache folder, unless it is there already, and returns its executable. */
export async function downloadDesktopVSCode(): Promise<string> {
	if (!hasDisplay) throw new Error("there is no display for its window");
	const cachePath = join(cacheFolder(), "vscode");
	await mkdir(cachePath, { recursive: true });
	return downloadAndUnzipVSCode({ version, cachePath, timeout: 10_000 });
}
