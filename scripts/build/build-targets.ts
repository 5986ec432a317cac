import { rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { inProject } from "../project-root";
import { RELEASE_PLUGINS, type TargetName, targetNames, targets } from "./targets";
import { thirdPartyNotices } from "./third-party-notices";
import { writeCli } from "./write-cli";
import { writeLibraryTypes } from "./write-library-types";

export interface BuildMode {
	/** Minified and without source maps, as it is shipped. */
	readonly release: boolean;
}

/** Builds dist/ afresh, with the notices of all that is bundled in it. */
export async function buildAll(mode: BuildMode): Promise<void> {
	await rm(inProject("dist"), { recursive: true, force: true });
	const metafiles = await buildTargets(targetNames, mode);
	await writeFile(inProject("dist/THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(metafiles));
}

/** Builds into dist/, and returns esbuild's record of what went into each target. */
export function buildTargets(names: readonly TargetName[], mode: BuildMode): Promise<Metafile[]> {
	return Promise.all(names.map((name) => buildTarget(name, mode)));
}

async function buildTarget(name: TargetName, { release }: BuildMode): Promise<Metafile> {
	// Chunks are named by their content, so the last build's would pile up.
	if (name === "cli" || name === "library") await rm(inProject(targets[name].outdir), { recursive: true, force: true });
	const style = {
		// The command line's chunks are transformed once more, and their maps with them.
		sourcemap: !release && (name === "cli" ? ("inline" as const) : true),
		// Names are kept, so that a stack trace in a bug report can be read.
		minifySyntax: release,
		minifyWhitespace: release,
	};
	const { plugins = [], ...target }: BuildOptions = targets[name];
	const options = { ...target, plugins: release ? [...plugins, ...RELEASE_PLUGINS] : plugins };
	const { metafile, outputFiles = [] } = await build({ ...options, ...style, metafile: true });
	if (name === "cli") await writeCli(outputFiles, options, style);
	if (name === "library") await writeLibraryTypes();
	return metafile;
}
