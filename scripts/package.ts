import { buildAll } from "./build/build-targets";
import { writeVsix } from "./build/write-vsix";
import { inProject } from "./project-root";
import { runScript } from "./run-script";

runScript(async () => {
	await buildAll({ release: true });
	await writeVsix(inProject("rigscope.vsix"), { quiet: false });
});
