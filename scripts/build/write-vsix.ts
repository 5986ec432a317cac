import { readFile, writeFile } from "node:fs/promises";
import { inProject, projectRoot } from "../project-root";
import { runProgram } from "../tools/run-program";

export const VSIX: string = inProject("rigscope.vsix");

/** Packs dist/ as it stands, with the other files that .vscodeignore lets through. */
export async function writeVsix({ quiet }: { readonly quiet: boolean }): Promise<void> {
	const readme = "dist/README.md";
	await writeFile(inProject(readme), withoutRelativeLinks(await readFile(inProject("README.md"), "utf8")));
	// Every dependency is in a bundle already.
	const flags = ["--no-dependencies", "--allow-missing-repository", "--readme-path", readme];
	await runProgram(
		process.execPath,
		[inProject("node_modules/@vscode/vsce/vsce"), "package", ...flags, "--out", VSIX],
		{ cwd: projectRoot, stdio: quiet ? "pipe" : "inherit" },
	);
}

/** An extension's page in VS Code follows only web addresses, and shows any other picture as broken. */
function withoutRelativeLinks(markdown: string): string {
	return markdown.replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\s*/g, "").replace(/\[([^\]]*)\]\((?!https:|#)[^)]*\)/g, "$1");
}
