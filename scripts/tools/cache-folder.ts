import { homedir } from "node:os";
import { join } from "node:path";

/** Where downloaded programs are kept. All of a user's checkouts share it, and it is safe to delete. */
export function cacheFolder(): string {
	return process.env.RIGSCOPE_CACHE || join(userCaches(), "rigscope");
}

function userCaches(): string {
	if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
	if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
	return process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
}
