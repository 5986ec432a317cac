import { type Event, extensions, Uri, workspace } from "vscode";
import { isLfsPointer } from "../../../core/sniff/lfs-pointer";
import { fileName } from "../file-name";

/** The part of the API of VS Code's Git extension that is used here. */
interface GitExtension {
	readonly enabled: boolean;
	getAPI(version: 1): GitApi;
}

interface GitApi {
	readonly state: "uninitialized" | "initialized";
	readonly onDidChangeState: Event<unknown>;
	getRepository(file: Uri): object | null;
	openRepository(folder: Uri): Promise<object | null>;
	toGitUri(file: Uri, ref: string): Uri;
}

/**
 * A file as it was last committed, or else an Error for people. It goes through VS Code's Git extension, which is off
 * in an untrusted workspace: a repository's configuration can make git run any program.
 */
export async function readHead(file: Uri): Promise<Uint8Array> {
	const git = await gitApi();
	// VS Code leaves closed a repository that lies above the workspace. A file outside the workspace is not trusted.
	if (!git.getRepository(file) && workspace.getWorkspaceFolder(file))
		await git.openRepository(Uri.joinPath(file, ".."));
	if (!git.getRepository(file)) throw new Error(`${fileName(file)} is not in a Git repository that VS Code has open.`);
	const [read] = await Promise.allSettled([workspace.fs.readFile(git.toGitUri(file, "HEAD"))]);
	if (read.status === "rejected" || read.value.length === 0) throw new Error(`${fileName(file)} is not in HEAD.`);
	if (!isLfsPointer(read.value)) return read.value;
	// The extension reads through a textconv when there is one, and git gives that the file in place of its pointer.
	const remedy = 'Run "git config diff.lfs.textconv cat" so that git gives the file itself.';
	throw new Error(`HEAD has a Git LFS pointer for ${fileName(file)}. ${remedy}`);
}

async function gitApi(): Promise<GitApi> {
	if (!workspace.isTrusted)
		throw new Error("Git is off in Restricted Mode. Trust the workspace, or compare with a file.");
	const extension = await extensions.getExtension<GitExtension>("vscode.git")?.activate();
	if (!extension) throw new Error("VS Code's Git extension is disabled, or does not run here. Compare with a file.");
	if (!extension.enabled) throw new Error("Git is turned off in the settings, or is not installed.");
	const git = extension.getAPI(1);
	if (git.state === "initialized") return git;
	return new Promise((resolve) => {
		const listener = git.onDidChangeState(() => {
			listener.dispose();
			resolve(git);
		});
	});
}
