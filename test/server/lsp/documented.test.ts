import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";

test("the manual lists each of Rigscope's own messages, and no other", () => {
	const methodsIn = (path) => new Set(readFileSync(inProject(path), "utf8").match(/(?<=["`])rigscope\/\w+/g));
	expect(methodsIn("docs/language-server.md")).toEqual(methodsIn("core/protocol/requests.ts"));
});
