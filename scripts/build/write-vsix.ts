import { inProject, projectRoot } from "../project-root";
import { runProgram } from "../tools/run-program";

/** Packs dist/ as it stands, with the other files that .vscodeignore lets through. */
export function writeVsix(path: string, { quiet }: { readonly quiet: boolean }): Promise<void> {
	// Every dependency is in a bundle already.
	const flags = ["--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links"];
	return runProgram(
		process.execPath,
		[inProject("node_modules/@vscode/vsce/vsce"), "package", ...flags, "--out", path],
		{
			cwd: projectRoot,
			stdio: quiet ? "pipe" : "inherit",
		},
	);
}
