import type { TestProject } from "vitest/node";
import { buildAll, buildTargets } from "../../scripts/build/build-targets";

/** Vitest's global set-up: tests that run dist/ find it fresh, and built as it is shipped. */
export default async function buildOnce(project: TestProject): Promise<void> {
	const mode = { release: true };
	await (project.name === "unit" ? buildTargets(["cli", "server"], mode) : buildAll(mode));
}
