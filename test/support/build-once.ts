import { existsSync } from "node:fs";
import { buildTargets } from "../../scripts/build/build-targets";
import { targetNames, targets } from "../../scripts/build/targets";
import { inProject } from "../../scripts/project-root";

/** Vitest's global set-up: tests that run dist/ find it fresh. */
export default async function buildOnce(): Promise<void> {
	const written = targetNames.filter((name) =>
		Object.values(targets[name].entryPoints).every((entry) => existsSync(inProject(entry))),
	);
	await Promise.allSettled(written.map((name) => buildTargets([name], { release: false })));
}
