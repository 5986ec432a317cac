import { execFileSync } from "node:child_process";
import { inProject } from "../../scripts/project-root";
import { bestTimes } from "./measure";

const ONLY_PARSE = 'JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"))';

/** The whole `rigscope check` process, against one that reads and parses the file. */
export async function commandLineRow({ path }) {
	const node =
		(...args) =>
		() =>
			execFileSync(process.execPath, args, { stdio: "ignore" });
	const { parse, check } = await bestTimes(
		{
			parse: node("-e", ONLY_PARSE, path),
			check: node(inProject("dist/cli.js"), "check", path),
		},
		9,
	);
	return { "parse only, ms": parse, "rigscope check": check / parse };
}
