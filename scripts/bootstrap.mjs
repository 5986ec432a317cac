// Runs a TypeScript script of this project, after installing the packages if they are missing or out of date.
// It is plain JavaScript with no dependencies, because it is the first thing to run in a fresh clone.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

if (Number.parseInt(process.versions.node, 10) < 20) {
	console.error(`Rigscope needs Node.js 20 or later, and this is ${process.version}.`);
	process.exit(1);
}

if (!packagesAreCurrent()) {
	console.log("Installing packages…");
	// No package here needs its install script, and some of those scripts download or compile.
	const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
		cwd: root,
		shell: true,
		stdio: "inherit",
	});
	if (status !== 0) {
		console.error("The packages could not be installed. npm's messages above say why.");
		process.exit(1);
	}
}

// In this process, so that the script gets the signals and sets the exit code.
const [script] = process.argv.splice(2, 1);
const require = createRequire(import.meta.url);
require("tsx/cjs");
require(join(root, script));

function packagesAreCurrent() {
	const wanted = lockedPackages("package-lock.json");
	// npm writes this record last, so an interrupted install has none.
	const installed = lockedPackages("node_modules/.package-lock.json");
	return Object.entries(wanted).every(
		([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
	);
}

function lockedPackages(path) {
	try {
		return JSON.parse(readFileSync(join(root, path), "utf8")).packages;
	} catch {
		return {};
	}
}
