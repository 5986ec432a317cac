import type { CancellationToken } from "vscode-languageserver";
import type { URI } from "vscode-uri";
import type { WorkspaceSummary } from "../../core/protocol/requests";
import { FileError } from "../files/file-system";
import { keyOf } from "../files/paths";
import { type CheckedFile, totalOf } from "../project/checked-file";
import { walkFolder } from "../project/walk-folder";
import { checkCompanion } from "./check-document";
import type { ClosedFiles } from "./closed-files";
import { type Session, stopIfCancelled } from "./session";

/** Checks every skeleton that `rigscope check` would find in the workspace's folders, and shows the problems. */
export async function checkWorkspace(
	session: Session,
	closedFiles: ClosedFiles,
	token: CancellationToken,
): Promise<WorkspaceSummary> {
	const summary = { skeletons: 0, errors: 0, warnings: 0 };
	const failures: FileError[] = [];
	const count = (checked: CheckedFile): void => {
		summary.errors += totalOf("error", checked);
		summary.warnings += totalOf("warning", checked);
	};

	closedFiles.followWorkspace();
	const companions = new Map<string, URI>();
	const entered = new Set<string>();
	for (const folder of session.workspaceFolders) {
		for await (const found of walkFolder(folder, session.files, entered, () => stopIfCancelled(token))) {
			const checked = found instanceof FileError ? found : await closedFiles.addRig(found).catch(fileErrorOnly);
			if (checked instanceof FileError) failures.push(checked);
			else if (checked) {
				summary.skeletons++;
				count(checked);
				for (const uri of checked.companions) companions.set(keyOf(uri), uri);
			}
		}
	}
	for (const uri of companions.values()) count(await session.files.get(uri, checkCompanion));
	return { ...summary, failures: failures.map(({ uri, message }) => ({ uri: keyOf(uri), reason: message })) };
}

function fileErrorOnly(error: unknown): FileError {
	if (error instanceof FileError) return error;
	throw error;
}
