import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { TestProject } from "vitest/node";
import { buildAll, buildTargets } from "../../scripts/build/build-targets";
import { writeVsix } from "../../scripts/build/write-vsix";
import { inProject } from "../../scripts/project-root";

export const TESTED_VSIX = inProject(".cache/tested.vsix");

/** Vitest's global set-up, once for each project: tests that run dist/ find it fresh, and built as it is shipped. */
export default async function buildOnce({ name, vitest }: TestProject): Promise<void> {
	const mode = { release: true };
	const root = vitest.getRootProject();
	if (!root.getProvidedContext().isBuilt) {
		await (name === "unit" ? buildTargets(["cli", "server", "library-cjs"], mode) : buildAll(mode));
		root.provide("isBuilt", name !== "unit");
	}
	if (name !== "editor") return;
	await mkdir(dirname(TESTED_VSIX), { recursive: true });
	await writeVsix(TESTED_VSIX, { quiet: true });
}
