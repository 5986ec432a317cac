import { type Event, extensions, Uri, workspace } from "vscode";
import { fileBehind } from "../../../core/protocol/binary-uri";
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
	getRepository(file: Uri): Repository | null;
	openRepository(folder: Uri): Promise<object | null>;
	toGitUri(file: Uri, ref: string): Uri;
}

interface Repository {
	log(options: { readonly path: string; readonly maxEntries: number }): Promise<Commit[]>;
}

export interface Commit {
	readonly hash: string;
	readonly message: string;
	readonly authorName?: string;
	readonly authorDate?: Date;
}

/**
 * A file's versions in Git. They come through VS Code's Git extension, which is off in an untrusted workspace: a
 * repository's configuration can make git run any program.
 */
export class GitFile {
	private constructor(
		private readonly file: Uri,
		private readonly git: GitApi,
		private readonly repository: Repository,
	) {}

	/** Throws, for people, why Git is out of reach. */
	static async of(rig: Uri): Promise<GitFile> {
		const [file, git] = [fileBehind(rig), await gitApi()];
		// VS Code leaves closed a repository that lies above the workspace. A file outside the workspace is not trusted.
		if (!git.getRepository(file) && workspace.getWorkspaceFolder(file))
			await git.openRepository(Uri.joinPath(file, ".."));
		const repository = git.getRepository(file);
		if (!repository) throw new Error(`${fileName(file)} is not in a Git repository that VS Code has open.`);
		return new GitFile(file, git, repository);
	}

	/** The file at a commit, or at a stage of a merge such as ":2". Nothing when it is not there. */
	async read(ref: string): Promise<Uint8Array | undefined> {
		const [read] = await Promise.allSettled([workspace.fs.readFile(this.git.toGitUri(this.file, ref))]);
		if (read.status === "rejected" || read.value.length === 0) return undefined;
		if (!isLfsPointer(read.value)) return read.value;
		// The extension reads through a textconv when there is one, and git gives that the file in place of its pointer.
		const remedy = 'Run "git config diff.lfs.textconv cat" so that git gives the file itself.';
		throw new Error(`${ref === "HEAD" ? ref : "Git"} has a Git LFS pointer for ${fileName(this.file)}. ${remedy}`);
	}

	/** The last commits that changed it, newest first. */
	commits(): Promise<Commit[]> {
		return this.repository.log({ path: this.file.fsPath, maxEntries: MOST_COMMITS });
	}
}

const MOST_COMMITS = 100;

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
