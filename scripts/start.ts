import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildAll } from "./build/build-targets";
import { VSIX, writeVsix } from "./build/write-vsix";
import { inProject, projectRoot } from "./project-root";
import { runScript } from "./run-script";
import { cacheFolder } from "./tools/cache-folder";
import { downloadDesktopVSCode, hasDisplay } from "./tools/desktop-vscode";
import { createEditorProfile } from "./tools/editor-profile";
import { findProgram } from "./tools/find-program";
import { codeServerRunsHere } from "./tools/install-code-server";
import { runProgram } from "./tools/run-program";
import { startCodeServer } from "./tools/start-code-server";

const sampleFolder = inProject("examples");
const sampleRig = inProject("examples/lantern-fox/lantern-fox.json");
const developmentWindow = ["--new-window", `--extensionDevelopmentPath=${projectRoot}`, sampleFolder, sampleRig];
const firstSteps = 'Run "Rigscope: Open Preview" from the palette (F1), then put the cursor in any key.';

runScript(async () => {
	const { values } = parseArgs({
		options: { browser: { type: "boolean" }, port: { type: "string", default: "0" }, "no-build": { type: "boolean" } },
	});
	const port = Number(values.port);
	if (!/^\d+$/.test(values.port) || port > 65535) throw new Error(`--port takes 0 to 65535, not "${values.port}".`);

	if (!values["no-build"]) await buildAll({ release: true });
	const code = values.browser ? undefined : findProgram("code");
	if (code) await openInOwnVSCode(code);
	else if (values.browser || codeServerRunsHere) await openInBrowser(port);
	else await openInDownloadedVSCode();
});

async function openInOwnVSCode(code: string): Promise<void> {
	await runProgram(code, developmentWindow);
	console.log(`Rigscope is opening in a new VS Code window.\n${firstSteps}`);
}

async function openInDownloadedVSCode(): Promise<void> {
	const executable = await downloadDesktopVSCode();
	console.log(firstSteps);
	await runProgram(executable, [...developmentWindow, ...(await createEditorProfile(join(cacheFolder(), "profile")))]);
}

async function openInBrowser(port: number): Promise<void> {
	await writeVsix({ quiet: true });
	const password = randomBytes(12).toString("hex");
	const server = await startCodeServer({ vsix: VSIX, password, port });
	const interrupted = new Promise<"interrupted">((resolve) => {
		for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve("interrupted"));
	});

	const url = server.windowUrl(sampleFolder, { openFile: sampleRig });
	console.log(`\nRigscope is running in code-server, for this machine only.\n`);
	console.log(`  Address:  ${url}\n  Password: ${password}\n\n${firstSteps}\nPress Ctrl+C to stop.`);
	showInBrowser(url);

	const outcome = await Promise.race([interrupted, server.ended]);
	await server.stop();
	if (outcome !== "interrupted") throw new Error("code-server ended unexpectedly.");
}

function showInBrowser(url: string): void {
	const opener = findProgram(process.platform === "darwin" ? "open" : "xdg-open");
	if (opener && hasDisplay && process.stdout.isTTY) spawn(opener, [url], { detached: true, stdio: "ignore" }).unref();
}
