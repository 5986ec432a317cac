import { FileChangeType, type FileEvent, type ServerCapabilities, TextDocumentSyncKind } from "vscode-languageserver";
import { URI, Utils } from "vscode-uri";
import { keyOf } from "../../files/paths";
import { OpenDocument } from "../open-document";
import type { Session } from "../session";

/** Keeps the session's documents, files and folders in step with the editor. */
export function serveSync(session: Session): ServerCapabilities {
	const { connection, documents } = session;
	const update = (uri: string, act: (document: OpenDocument) => void): void =>
		session.inBackground(`Syncing ${uri}`, () => {
			const document = session.document(uri);
			if (!document) return;
			act(document);
			if (session.files.has(document.uri) && (document.isAtlas || !document.rig)) announce(session, [document.uri]);
			else if (!session.watches.reliable || session.files.age > LONGEST_TRUSTED) session.files.clear();
			session.documentChanged.fire(document);
		});

	connection.onDidOpenTextDocument(({ textDocument }) => {
		documents.set(keyOf(textDocument.uri), new OpenDocument(textDocument, session.files.disk));
		update(textDocument.uri, () => undefined);
	});
	connection.onDidChangeTextDocument(({ textDocument, contentChanges }) =>
		update(textDocument.uri, (document) => document.change(contentChanges, textDocument.version)),
	);
	connection.onDidSaveTextDocument(({ textDocument }) => update(textDocument.uri, (document) => document.noteSave()));
	connection.onDidCloseTextDocument(({ textDocument }) =>
		update(textDocument.uri, (document) => documents.delete(keyOf(document.uri))),
	);
	connection.onDidChangeWatchedFiles(({ changes }) => onDiskChanges(session, changes));
	session.initialized.event(() => followWorkspaceFolders(session));

	return {
		textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
		workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
	};
}

/** Watchers miss changes on network drives and in excluded folders, so an edit now and then reads the disk again. */
const LONGEST_TRUSTED = 5000;

function onDiskChanges(session: Session, changes: readonly FileEvent[]): void {
	const relevant = changes.flatMap(({ uri: id, type }) => {
		const uri = URI.parse(id);
		session.document(uri)?.noteSave();
		const changesListing = type !== FileChangeType.Changed && session.files.has(Utils.dirname(uri));
		return changesListing || session.files.has(uri) || !session.watches.reliable ? [uri] : [];
	});
	if (relevant.length > 0) announce(session, relevant);
	session.pathsChanged.fire(
		changes.flatMap(({ uri, type }) => (type === FileChangeType.Changed ? [] : URI.parse(uri))),
	);
}

function announce(session: Session, uris: readonly URI[]): void {
	session.files.clear();
	session.filesChanged.fire(uris);
	session.notify("rigscope/filesChanged", { uris: uris.map(keyOf) });
}

function followWorkspaceFolders(session: Session): void {
	if (!session.client.capabilities.workspace?.workspaceFolders) return;
	session.connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
		const gone = new Set(removed.map(({ uri }) => keyOf(uri)));
		session.workspaceFolders = [
			...session.workspaceFolders.filter((folder) => !gone.has(keyOf(folder))),
			...added.map(({ uri }) => URI.parse(uri)),
		];
	});
}
