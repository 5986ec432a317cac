import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

export interface HostResult {
	readonly name: string;
	readonly failure?: string;
}

const tests: { name: string; body: () => Promise<void> }[] = [];
const testTimeout = 60_000;

/** Adds a test to the suite that runs inside the extension host. Assert with `node:assert`. */
export function test(name: string, body: () => Promise<void>): void {
	tests.push({ name, body });
}

/** Waits until `read` gives something truthy, and returns it. `event` says when to read again. */
export function until<T>(event: vscode.Event<unknown>, read: () => T): Promise<NonNullable<T>> {
	return new Promise((resolve) => {
		const check = () => {
			const value = read();
			if (!value) return;
			listener.dispose();
			resolve(value);
		};
		const listener = event(check);
		check();
	});
}

/** The scratch workspace, which starts as a copy of examples/. */
export function inWorkspace(path: string): vscode.Uri {
	const [folder] = vscode.workspace.workspaceFolders ?? [];
	if (!folder) throw new Error("The suite was started without a folder.");
	return vscode.Uri.joinPath(folder.uri, path);
}

/** Shows a file of the workspace, which is written first if its text is given. */
export async function show(path: string, text?: string): Promise<vscode.TextEditor> {
	if (text !== undefined) await vscode.workspace.fs.writeFile(inWorkspace(path), Buffer.from(text));
	return vscode.window.showTextDocument(inWorkspace(path), { preview: false });
}

/** What VS Code calls. The results go to a file beside the bundle, which is the same under either launcher. */
export async function run(): Promise<void> {
	const results: HostResult[] = [];
	for (const { name, body } of tests) {
		try {
			await withinTimeout(body());
			results.push({ name });
		} catch (error) {
			results.push({ name, failure: error instanceof Error ? (error.stack ?? error.message) : String(error) });
		}
		await closeEditors();
	}
	writeFileSync(join(__dirname, "results.json"), JSON.stringify(results));
}

function withinTimeout(work: Promise<void>): Promise<void> {
	return new Promise((resolve, reject) => {
		const timer = setTimeout(() => reject(new Error(`Still waiting after ${testTimeout / 1000} s.`)), testTimeout);
		work.then(resolve, reject).finally(() => clearTimeout(timer));
	});
}

async function closeEditors(): Promise<void> {
	// An unsaved file would ask before it closes.
	await vscode.workspace.saveAll();
	await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}
