import { cp, mkdir, mkdtemp, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export interface WorkspaceContent {
	/** A folder to copy, so that no test changes the original. */
	readonly folder?: string;
	/** More files, by their path in the workspace. */
	readonly files?: Readonly<Record<string, string | Uint8Array>>;
	/** Runs once the files are there. */
	readonly prepare?: (workspace: string) => Promise<void>;
}

/** Makes a scratch folder, which the caller removes, with a `workspace` folder in it. */
export async function createWorkspace(content: WorkspaceContent): Promise<{ scratch: string; workspace: string }> {
	const scratch = await realpath(await mkdtemp(join(tmpdir(), "rigscope-")));
	const workspace = join(scratch, "workspace");
	await mkdir(workspace);
	await fillWorkspace(workspace, content);
	return { scratch, workspace };
}

export async function fillWorkspace(workspace: string, content: WorkspaceContent): Promise<void> {
	if (content.folder) await cp(content.folder, workspace, { recursive: true });
	for (const [name, data] of Object.entries(content.files ?? {})) {
		await mkdir(dirname(join(workspace, name)), { recursive: true });
		await writeFile(join(workspace, name), data);
	}
	await content.prepare?.(workspace);
}
