import { mkdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type BuildOptions, build, type OutputFile, transform } from "esbuild";
import { inProject } from "../project-root";
import { CHECK_ENTRIES, nodeOptions } from "./targets";

/** What `check` and `lsp` start beside themselves. */
const CLI_HELPERS = ["play-process", "check-thread", "image-thread"];

/**
 * esbuild splits only ES modules, and Node 20 can cache the compiled code only of scripts. So each chunk is written as
 * a script that gives a CommonJS function, for server/cli/launch to run.
 */
export async function writeCli(outputs: readonly OutputFile[], options: BuildOptions, style: Style): Promise<void> {
	const { outputFiles: ofCheck = [] } = await build({ ...options, ...style, entryPoints: [...CHECK_ENTRIES] });
	// A chunk is named by its content, so both builds may give the same.
	const files = new Map([...outputs, ...ofCheck].map((file) => [file.path, file]));
	await mkdir(inProject("dist/cli"), { recursive: true });
	await Promise.all([
		...Array.from(files.values(), async ({ path, contents, text }) =>
			writeFile(path, path.endsWith(".js") ? await asScript(text, basename(path), style) : contents),
		),
		build({ ...nodeOptions, ...style, entryPoints: ["server/cli/launch/launch.ts"], outfile: "dist/cli/launch.cjs" }),
		writeFile(inProject("dist/cli.js"), COMMAND, { mode: 0o755 }),
		...CLI_HELPERS.map((name) =>
			writeFile(inProject(`dist/cli/${name}.cjs`), `require("./launch.cjs").launch("${name}.js", "${name}");\n`),
		),
	]);
}

type Style = Pick<BuildOptions, "sourcemap" | "minifySyntax" | "minifyWhitespace">;

async function asScript(module: string, name: string, style: Style): Promise<string> {
	const ownUrl = `const importMetaUrl = require("node:url").pathToFileURL(__dirname + "/${name}").href;`;
	const { code } = await transform(module, {
		...style,
		format: "cjs",
		target: nodeOptions.target,
		supported: { "dynamic-import": false },
		define: { "import.meta.url": "importMetaUrl" },
		logOverride: { "empty-import-meta": "error" },
		banner: `(function (module, require, __dirname) { "use strict"; ${module.includes("import.meta") ? ownUrl : ""}`,
		footer: "})",
	});
	return code;
}

/** Valid both as CommonJS and as an ES module, so it runs whatever the nearest package.json says. */
const COMMAND = `#!/usr/bin/env node
const task = /^[a-z]+$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
const start = ({ launch }) => launch(task === "check" ? "check-main.js" : "main.js", task);
if (typeof require === "function") start(require("./cli/launch.cjs"));
else import("./cli/launch.cjs").then(start);
`;
