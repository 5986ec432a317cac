import { type Disposable, RelativePattern, Uri, workspace } from "vscode";

/** Tells when a file appears, changes or goes, inside the workspace or not. */
export function watchFile(file: Uri, onChange: () => void): Disposable {
	// The file's own name may hold a glob's special characters.
	const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.joinPath(file, ".."), "*"));
	for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
		event((uri) => uri.toString() === file.toString() && onChange());
	}
	return watcher;
}
