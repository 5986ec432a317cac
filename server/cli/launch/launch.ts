import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tuneOptimiser } from "../../tune-optimiser";
import { CodeCache } from "./code-cache";

/**
 * Runs a chunk that lies beside this file, as `require` would, but with the code that an earlier run of the same `task`
 * compiled. Node has such a cache of its own only from 22.1.
 */
export function launch(entry: string, task: string): void {
	// The cache holds only for the flags that it was made under.
	tuneOptimiser(task === "play-process" ? "player" : "command");
	const cache = new CodeCache(join(__dirname, `${task}.cache`));
	const loaded = new Map<string, object>();

	function load(id: string): object {
		if (!id.startsWith("./")) return SELDOM_USED.has(id) ? onFirstUse(id) : require(id);
		const known = loaded.get(id);
		if (known) return known;
		const path = join(__dirname, id);
		const module = { exports: {} };
		cache.compile(path, readFileSync(path)).runInThisContext()(module, load, __dirname);
		// The exports are getters, which are slow to call through. No chunk changes one later, or imports in a circle.
		const exports = { ...module.exports, __esModule: true };
		loaded.set(id, exports);
		return exports;
	}
	load.resolve = require.resolve;

	// A run that could not do its job has compiled little, and V8 forgets the code that a long one no longer uses.
	process.on("exit", (code) => code < 2 && cache.save());
	setTimeout(() => cache.save(), LONG_RUN_MILLISECONDS).unref();
	load(`./${entry}`);
}

const LONG_RUN_MILLISECONDS = 3000;

/** Modules of Node that every command imports and few call, and that take milliseconds to load. */
const SELDOM_USED: ReadonlySet<string> = new Set(["node:child_process", "node:fs/promises"]);

function onFirstUse(id: string): object {
	return new Proxy({}, { get: (_, name) => require(id)[name] });
}
