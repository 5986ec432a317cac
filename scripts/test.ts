import { inProject, projectRoot } from "./project-root";
import { runScript } from "./run-script";
import { installChromium } from "./tools/install-chromium";
import { codeServerRunsHere, installCodeServer } from "./tools/install-code-server";
import { runProgram } from "./tools/run-program";

// Runs every test that needs nothing but this checkout. Arguments go to Vitest.
runScript(async () => {
	if (!codeServerRunsHere) {
		console.log("code-server does not run here, so of the editor tests only the extension-host suite will run.");
	}
	await Promise.all([installChromium(), codeServerRunsHere && installCodeServer()]);

	const given = process.argv.slice(2);
	const projects = given.some((flag) => flag.startsWith("--project")) ? [] : ["--project=!corpus"];
	const vitest = inProject("node_modules/vitest/vitest.mjs");
	await runProgram(process.execPath, [vitest, "run", ...projects, ...given], { cwd: projectRoot });
});
