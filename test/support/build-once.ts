import { relative, sep } from "node:path";
import type { TestProject } from "vitest/node";
import { buildAll, buildTargets } from "../../scripts/build/build-targets";
import { inProject, projectRoot } from "../../scripts/project-root";
import { findProgram } from "../../scripts/tools/find-program";
import { runProgram } from "../../scripts/tools/run-program";

/** Vitest's global set-up: builds what the chosen tests run, afresh and as it is shipped. */
export default async function buildOnce(project: TestProject): Promise<void> {
	// Each project inherits this set-up from the root.
	if (!project.isRootProject()) return;
	const chosen = project.vitest.state.getPaths();
	const folders = new Set(chosen.map((path) => relative(inProject("test"), path).split(sep)[0]));
	const mode = { release: true };
	if (folders.has("editor") || folders.has("package")) {
		await runProgram(findProgram("npm") ?? "npm", ["run", "package"], { cwd: projectRoot, stdio: "pipe" });
	} else if (folders.has("webview") || folders.has("corpus")) await buildAll(mode);
	else await buildTargets(["cli", "server", "library-cjs"], mode);
}
