import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/generate/generated-files";
import { inProject } from "../../scripts/project-root";

test.each([...generatedFiles()])("%s is what `npm run generate` writes", (path, content) => {
	expect(readFileSync(inProject(path), "utf8")).toBe(content);
});
