import { copyFileSync, existsSync, linkSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { inProject } from "../../scripts/project-root";
import { bestTimes, runNode } from "./measure";

const EXPORTS = 1000;

const ONLY_PARSE = `
const { readdirSync, readFileSync } = require("node:fs");
for (const folder of readdirSync("."))
	for (const name of readdirSync(folder))
		if (name.endsWith(".json")) JSON.parse(readFileSync(folder + "/" + name, "utf8"));`;

/** `rigscope check` on a folder of exports, against a process that reads and parses them. */
export async function folderRow({ path }) {
	const cwd = writeExports(join(dirname(path), "exports"));
	const { parse, check } = await bestTimes(
		{
			parse: () => runNode(["-e", ONLY_PARSE], { cwd }),
			check: () => runNode([inProject("dist/cli.js"), "check"], { cwd }),
		},
		3,
	);
	return { "parse only, ms": parse, "check, ms": check, "rigscope check": check / parse };
}

/** The real exports of every kind and version in turn, or else our sample. Each has a folder, with its own atlas and pages. */
function writeExports(top) {
	const corpus = inProject("../shared/corpus");
	const cwd = existsSync(corpus) ? corpus : inProject("examples/lantern-fox");
	const rigs = globSync("**/*.json", { cwd, absolute: true }).sort();
	for (let count = 0; count < EXPORTS; count++) {
		const [rig, folder] = [rigs[count % rigs.length], join(top, String(count))];
		mkdirSync(folder, { recursive: true });
		for (const name of [basename(rig), ...globSync("*.{atlas,png}", { cwd: dirname(rig) })]) {
			if (count < rigs.length) copyFileSync(join(dirname(rig), name), join(folder, name));
			else linkSync(join(top, String(count % rigs.length), name), join(folder, name));
		}
	}
	return top;
}
