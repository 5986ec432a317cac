import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test } from "vitest";
import { inProject } from "../../scripts/project-root";

test("check runs with the runtimes, the language server, scenes and refactorings deleted", () => {
	const copy = mkdtempSync(join(tmpdir(), "rigscope-chunks-"));
	onTestFinished(() => rmSync(copy, { recursive: true }));
	for (const name of ["cli.js", "cli"]) cpSync(inProject("dist", name), join(copy, name), { recursive: true });
	for (const chunk of globSync("cli/*.mjs", { cwd: copy, absolute: true })) {
		if (
			/computeWorldVertices|jsonrpc|defineRefactoring|safeParse|function\*? ?(buildScene|refactor|hoverAt)/.test(
				readFileSync(chunk, "utf8"),
			)
		)
			rmSync(chunk);
	}

	const rig = inProject("examples/lantern-fox/lantern-fox.json");
	const exitCode = (...args: string[]) => spawnSync(process.execPath, [join(copy, "cli.js"), ...args]).status;
	expect(exitCode("check", rig)).toBe(0);
	expect(exitCode("pose", rig)).toBe(2);
	expect(exitCode("lsp")).toBe(2);
});
