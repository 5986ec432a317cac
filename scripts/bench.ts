import { execFileSync } from "node:child_process";
import { build } from "esbuild";
import { buildTargets } from "./build/build-targets";
import { nodeOptions, targets } from "./build/targets";
import { inProject } from "./project-root";
import { runScript } from "./run-script";

// Bundled as the product is, since a loader that compiles on the fly changes what is measured.
runScript(async () => {
	const outfile = inProject(".cache/bench.mjs");
	await build({
		...nodeOptions,
		entryPoints: ["test/bench/main.ts"],
		outfile,
		format: "esm",
		banner: targets.cli.banner,
	});
	await buildTargets(["cli", "server"], { release: true });
	execFileSync(process.execPath, ["--expose-gc", outfile, ...process.argv.slice(2)], { stdio: "inherit" });
});
