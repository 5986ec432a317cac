import {
	type CancellationToken,
	type Connection,
	Emitter,
	ErrorCodes,
	type InitializeParams,
	type LSPAny,
	LSPErrorCodes,
	ResponseError,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { errorMessage } from "../../core/base/error-message";
import type { DocumentVersion, Notifications, Requests, ServerOptions } from "../../core/protocol/requests";
import { FileError, type FileSystem } from "../files/file-system";
import { hasNeighbours, keyOf } from "../files/paths";
import { FileCache } from "../project/file-cache";
import { EditorFileSystem } from "./editor-file-system";
import { FolderWatches } from "./folder-watches";
import type { Host } from "./host";
import type { Inbox } from "./inbox";
import type { OpenDocument } from "./open-document";

type Handler<Params, Result> = (params: Params, token: CancellationToken) => Result | Promise<Result>;

/** One client's connection: its open documents, the files around them, and what every feature shares. */
export class Session {
	readonly options: ServerOptions;
	/** By `keyOf` their URI. */
	readonly documents = new Map<string, OpenDocument>();
	/** What `workspace/executeCommand` can run, by name. Each takes one argument. */
	readonly commands = new Map<string, Handler<LSPAny, null>>();
	readonly watches: FolderWatches;
	readonly files: FileCache;
	/** The client is ready for requests and registrations. */
	readonly initialized = new Emitter<void>();
	/** A document was opened, edited, saved or closed. */
	readonly documentChanged = new Emitter<OpenDocument>();
	/** More is known of a document's problems, though its text is the same. */
	readonly problemsChanged = new Emitter<OpenDocument>();
	/** Files that some result was made from have changed, on disk or in the editor. */
	readonly filesChanged = new Emitter<readonly URI[]>();
	/** Files or folders have appeared or gone, whether or not any result was made from them. */
	readonly pathsChanged = new Emitter<readonly URI[]>();
	workspaceFolders: readonly URI[];

	constructor(
		readonly connection: Connection,
		readonly host: Host,
		readonly client: InitializeParams,
		readonly inbox: Inbox,
	) {
		this.options = client.initializationOptions ?? {};
		const folders = client.workspaceFolders?.map(({ uri }) => uri) ?? (client.rootUri ? [client.rootUri] : []);
		this.workspaceFolders = folders.map((uri) => URI.parse(uri));
		connection.onInitialized(() => this.initialized.fire());
		this.watches = new FolderWatches(connection, client.capabilities, () => this.workspaceFolders);
		this.files = new FileCache(this.chooseDisk(), {
			watch: (folder, name) => {
				const isRead = folder.scheme === "file" || (this.options.servesFiles && hasNeighbours(folder));
				if (isRead) this.watches.add(folder, name);
			},
			openFile: (uri) => {
				const open = this.document(uri);
				return open?.encoding().then((encoding) => ({ text: open.source.toString(), encoding }));
			},
		});
	}

	document(uri: URI | string): OpenDocument | undefined {
		return this.documents.get(keyOf(uri));
	}

	/** The open document that a request names. Throws ContentModified when it has moved on from that version. */
	documentAt({ uri, version }: DocumentVersion): OpenDocument | undefined {
		const open = this.document(uri);
		if (open && typeof version === "number" && version !== open.version) {
			throw new ResponseError(LSPErrorCodes.ContentModified, `The document is at version ${open.version}.`);
		}
		return open;
	}

	/** Wraps a request's handler, so that a bug in it loses one answer and is logged. A cancelled one never runs. */
	guard<Params, Result>(
		name: string,
		handler: Handler<Params, Result>,
	): (params: Params, token: CancellationToken) => Promise<Result> {
		return async (params, token) => {
			stopIfCancelled(token);
			try {
				return await handler(params, token);
			} catch (error) {
				if (error instanceof ResponseError) throw error;
				if (error instanceof FileError) {
					throw new ResponseError(LSPErrorCodes.RequestFailed, `${error.uri.fsPath}: ${error.message}`);
				}
				this.logFailure(name, error);
				throw new ResponseError(ErrorCodes.InternalError, `${name} failed: ${errorMessage(error)}`);
			}
		};
	}

	/** Runs work that nobody waits for, and logs its failure. */
	inBackground(name: string, work: () => unknown): void {
		(async () => work())().catch((error: unknown) => this.logFailure(name, error));
	}

	/** Answers one of Rigscope's own requests, guarded. */
	onRequest<Method extends keyof Requests>(
		method: Method,
		handler: Handler<Requests[Method]["params"], Requests[Method]["result"]>,
	): void {
		this.connection.onRequest<unknown, unknown>(method, this.guard(method, handler));
	}

	notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
		this.inBackground(method, () => this.connection.sendNotification(method, params));
	}

	private chooseDisk(): FileSystem {
		const { disk } = this.host;
		const editor = new EditorFileSystem(this.connection);
		if (!disk) return editor;
		return this.options.servesFiles ? byScheme(disk, editor) : disk;
	}

	private logFailure(name: string, error: unknown): void {
		this.connection.console.error(`${name} failed: ${(error instanceof Error && error.stack) || String(error)}`);
	}
}

/** One file system for `file:` URIs, and another for all the rest. */
function byScheme(local: FileSystem, other: FileSystem): FileSystem {
	const of = (uri: URI): FileSystem => (uri.scheme === "file" ? local : other);
	return {
		read: (file, length) => of(file).read(file, length),
		list: (folder) => of(folder).list(folder),
		stat: (path) => of(path).stat(path),
	};
}

/** Ends a request's handler with the answer that a cancelled request is due. */
export function stopIfCancelled(token: CancellationToken): void {
	if (token.isCancellationRequested) throw CANCELLED;
}

/** Made once, since taking its stack trace would be much of what a cancelled request costs. */
const CANCELLED = new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
