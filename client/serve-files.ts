import { FileSystemError, FileType, Uri, workspace } from "vscode";
import { type BaseLanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { toBase64 } from "../core/base/base64";
import { errorMessage } from "../core/base/error-message";
import type { FileKind, FileRequests } from "../core/protocol/requests";

/** Reads for the server what is not on its disk: a virtual workspace, and in a browser everything. */
export function serveFiles(client: BaseLanguageClient): void {
	const answer = <Method extends keyof FileRequests>(
		method: Method,
		read: (uri: Uri, params: FileRequests[Method]["params"]) => Promise<FileRequests[Method]["result"]>,
	): unknown =>
		client.onRequest<unknown, unknown>(method, (params: FileRequests[Method]["params"]) => {
			const uri = Uri.parse(params.uri);
			const hasFileSystem = workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
			return hasFileSystem ? read(uri, params).catch(toAnswer) : null;
		});

	answer("rigscope/readFile", async (uri, { start, length }) => ({
		base64: toBase64((await workspace.fs.readFile(uri)).subarray(start, length)),
	}));
	answer("rigscope/readFolder", async (uri) =>
		(await workspace.fs.readDirectory(uri)).flatMap(([name, type]) => {
			const kind = kindOf(type);
			return kind ? [{ name, ...kind }] : [];
		}),
	);
	answer("rigscope/stat", async (uri) => {
		const { type, size, mtime } = await workspace.fs.stat(uri);
		const kind = kindOf(type);
		return kind && { ...kind, size, modified: mtime };
	});
}

/** Null for a pipe, a device or a broken link. */
function kindOf(type: FileType): FileKind | null {
	const isLink = (type & FileType.SymbolicLink) !== 0;
	if (type & FileType.Directory) return { kind: "folder", isLink };
	return type & FileType.File ? { kind: "file", isLink } : null;
}

function toAnswer(error: unknown): null {
	const code = error instanceof FileSystemError ? error.code : undefined;
	if (code === "FileNotFound" || code === "FileNotADirectory") return null;
	const reason = code === "NoPermissions" ? "permission denied" : errorMessage(error);
	throw new ResponseError(LSPErrorCodes.RequestFailed, reason);
}
