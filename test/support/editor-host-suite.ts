import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { globSync } from "tinyglobby";
import { errorMessage } from "../../core/base/error-message";
import { nodeOptions } from "../../scripts/build/targets";
import { inProject, projectRoot } from "../../scripts/project-root";
import { downloadDesktopVSCode } from "../../scripts/tools/desktop-vscode";
import { createEditorProfile } from "../../scripts/tools/editor-profile";
import type { HostResult } from "../editor/host/harness";
import { startEditorSession } from "./editor-session";
import { createWorkspace } from "./editor-workspace";

export interface HostRun {
	readonly launcher: "desktop VS Code" | "code-server";
	readonly results: readonly HostResult[];
}

const suiteTimeout = 480_000;

/** Runs every test/editor/host/*.suite.ts inside a real extension host, on dist/ as it stands. */
export async function runHostSuite(): Promise<HostRun> {
	const { scratch, workspace } = await createWorkspace({ folder: inProject("examples") });
	// VS Code gives a module the API of the extension whose folder it is in.
	await mkdir(inProject(".cache"), { recursive: true });
	const bundleFolder = await mkdtemp(inProject(".cache", "host-suite-"));
	try {
		const suite = await bundleSuite(bundleFolder);
		const desktop = await findDesktop();
		await (desktop ? runOnDesktop(desktop, suite, workspace, scratch) : runInCodeServer(suite, workspace));
		const results = JSON.parse(await readFile(join(bundleFolder, "results.json"), "utf8"));
		return { launcher: desktop ? "desktop VS Code" : "code-server", results };
	} finally {
		await Promise.all([scratch, bundleFolder].map((path) => rm(path, { recursive: true, force: true, maxRetries: 5 })));
	}
}

async function bundleSuite(folder: string): Promise<string> {
	const resolveDir = inProject("test/editor/host");
	const imports = globSync("*.suite.ts", { cwd: resolveDir })
		.sort()
		.map((file) => `import "./${file}";`);
	const contents = [...imports, 'export { run } from "./harness";'].join("\n");
	const outfile = join(folder, "suite.js");
	await build({ ...nodeOptions, stdin: { contents, resolveDir }, outfile });
	return outfile;
}

async function findDesktop(): Promise<string | undefined> {
	const wanted = process.env.RIGSCOPE_EDITOR;
	if (wanted === "code-server") return undefined;
	try {
		return await downloadDesktopVSCode();
	} catch (error) {
		if (wanted === "desktop") throw error;
		console.log(`Using code-server, as desktop VS Code is not available: ${errorMessage(error)}.`);
		return undefined;
	}
}

async function runOnDesktop(executable: string, suite: string, workspace: string, scratch: string): Promise<void> {
	await runTests({
		vscodeExecutablePath: executable,
		extensionDevelopmentPath: projectRoot,
		extensionTestsPath: suite,
		launchArgs: [workspace, ...(await createEditorProfile(scratch))],
		// A terminal inside VS Code may set this, which would start the new one as plain Node.
		extensionTestsEnv: { ELECTRON_RUN_AS_NODE: undefined },
	});
}

async function runInCodeServer(suite: string, workspace: string): Promise<void> {
	const { server, page, close } = await startEditorSession({});
	try {
		const log: string[] = [];
		await page.exposeFunction("codeAutomationLog", (_type: string, args: unknown[]) => log.push(args.join(" ")));
		await page.addInitScript("globalThis.codeAutomationExit = (code) => { globalThis.suiteExit = { code }; }");
		await page.goto(server.windowUrl(workspace, { extensionDevelopmentPath: projectRoot, extensionTestsPath: suite }));
		const exit = await page.waitForFunction("globalThis.suiteExit", null, { timeout: suiteTimeout, polling: 200 });
		const { code } = (await exit.jsonValue()) as { code: number };
		if (code !== 0) throw new Error(`The extension host could not run the suite.\n${log.join("\n")}`);
	} finally {
		await close();
	}
}
