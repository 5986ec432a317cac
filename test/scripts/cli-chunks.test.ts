import { expect, test } from "vitest";
import { inProject } from "../../scripts/project-root";
import { copyCli } from "../server/cli/run-cli";
import { scratchFolder } from "../server/scratch-folder";

test("check runs with the runtimes, the language server, scenes and refactorings deleted", () => {
	const unwanted =
		/computeWorldVertices|clipTriangles|jsonrpc|defineRefactoring|safeParse|function\*? ?(buildScene|refactor|hoverAt)/;
	const exitCode = copyCli(scratchFolder(), (chunk) => !unwanted.test(chunk));
	const rig = inProject("examples/lantern-fox/lantern-fox.json");
	expect(exitCode("check", rig)).toBe(0);
	expect(exitCode("pose", rig)).toBe(2);
	expect(exitCode("lsp")).toBe(2);
});
