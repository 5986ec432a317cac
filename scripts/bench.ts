import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildTargets } from "./build/build-targets";
import { nodeOptions, RELEASE_PLUGINS } from "./build/targets";
import { inProject } from "./project-root";
import { runScript } from "./run-script";

// Bundled as the released language server is, since the module format and inlined constants change what is measured.
runScript(async () => {
	const outfile = inProject(".cache/bench.cjs");
	await build({
		...nodeOptions,
		entryPoints: ["test/bench/main.ts"],
		outfile,
		minifySyntax: true,
		plugins: [...RELEASE_PLUGINS],
		define: { "import.meta.url": JSON.stringify(pathToFileURL(outfile)) },
	});
	await buildTargets(["cli", "server"], { release: true });
	execFileSync(process.execPath, ["--expose-gc", outfile, ...process.argv.slice(2)], { stdio: "inherit" });
});
