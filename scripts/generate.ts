import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { generatedFiles } from "./generate/generated-files";
import { inProject } from "./project-root";

for (const [path, content] of generatedFiles()) {
	mkdirSync(dirname(inProject(path)), { recursive: true });
	writeFileSync(inProject(path), content);
	console.log(`Wrote ${path}`);
}
