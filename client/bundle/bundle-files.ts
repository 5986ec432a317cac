import {
	Disposable,
	EventEmitter,
	type FileChangeEvent,
	FileChangeType,
	type FileStat,
	FileSystemError,
	type FileSystemProvider,
	FileType,
	Uri,
	window,
	workspace,
} from "vscode";
import { errorMessage } from "../../core/base/error-message";
import { Bundle, type BundleEntry } from "../../core/bundle/bundle";
import { MAX_UNPACKED_BYTES } from "../../core/bundle/unzip";
import { plainText } from "../plain-text";
import { fileName } from "../preview/file-name";
import { watchFile } from "../watch-file";
import { bundleUri, zipOf } from "./bundle-uri";

interface OpenZip {
	readonly bundle: Bundle;
	readonly modified: number;
}

/** A zip is unpacked again when it has not been asked for in this long. */
const KEPT_MS = 60_000;

/** Shows zips as read-only folders, so that the preview, the server and the text editor need know nothing of them. */
export class BundleFiles implements FileSystemProvider {
	private readonly changed = new EventEmitter<FileChangeEvent[]>();
	readonly onDidChangeFile = this.changed.event;
	/** By the zip's URI. */
	private readonly unpacked = new Map<string, { zip: Promise<OpenZip>; timer: ReturnType<typeof setTimeout> }>();
	/** By the zip's URI: what has been asked for in it, all of which may have changed when it does. */
	private readonly watched = new Map<string, { readonly asked: Set<string>; readonly watcher: Disposable }>();

	/** The skeleton to open. Undefined when the user backs out of choosing, or has been told why there is none. */
	async chooseSkeleton(zip: Uri): Promise<Uri | undefined> {
		this.forget(zip);
		try {
			const items = (await this.open(zip)).bundle.skeletons.map((path) => ({ label: plainText(path), path }));
			const placeHolder = `Pick the skeleton to preview from ${fileName(zip)}`;
			const item = items.length > 1 ? await window.showQuickPick(items, { placeHolder }) : items[0];
			return item && bundleUri(zip, item.path);
		} catch (error) {
			void window.showWarningMessage(plainText(`Rigscope cannot open ${fileName(zip)}: ${errorMessage(error)}.`));
			return undefined;
		}
	}

	async stat(uri: Uri): Promise<FileStat> {
		const { entry, modified } = await this.find(uri);
		return { type: typeOf(entry), ctime: 0, mtime: modified, size: entry instanceof Uint8Array ? entry.length : 0 };
	}

	async readDirectory(uri: Uri): Promise<[string, FileType][]> {
		const { entry } = await this.find(uri);
		if (entry instanceof Uint8Array) throw FileSystemError.FileNotADirectory(uri);
		return Array.from(entry, ([name, inner]) => [name, typeOf(inner)]);
	}

	async readFile(uri: Uri): Promise<Uint8Array> {
		const { entry } = await this.find(uri);
		if (entry instanceof Uint8Array) return entry;
		throw FileSystemError.FileIsADirectory(uri);
	}

	/** Each zip that is read is watched anyway. */
	watch(): Disposable {
		return Disposable.from();
	}

	readonly createDirectory = refuse;
	readonly writeFile = refuse;
	readonly delete = refuse;
	readonly rename = refuse;

	dispose(): void {
		for (const { watcher } of this.watched.values()) watcher.dispose();
		for (const { timer } of this.unpacked.values()) clearTimeout(timer);
	}

	private async find(uri: Uri): Promise<{ entry: BundleEntry; modified: number }> {
		const zip = zipOf(uri);
		this.follow(zip).add(uri.toString());
		const { bundle, modified } = await this.open(zip);
		const [, top, ...names] = uri.path.split("/");
		const entry = top === fileName(zip) ? bundle.at(names.join("/")) : !top && new Map([[fileName(zip), new Map()]]);
		if (!entry) throw FileSystemError.FileNotFound(uri);
		return { entry, modified };
	}

	private open(uri: Uri): Promise<OpenZip> {
		const zip = this.unpacked.get(uri.toString())?.zip ?? unpack(uri);
		this.forget(uri);
		this.unpacked.set(uri.toString(), { zip, timer: setTimeout(() => this.forget(uri), KEPT_MS) });
		return zip;
	}

	private forget(zip: Uri): void {
		clearTimeout(this.unpacked.get(zip.toString())?.timer);
		this.unpacked.delete(zip.toString());
	}

	private follow(zip: Uri): Set<string> {
		const known = this.watched.get(zip.toString());
		if (known) return known.asked;
		const asked = new Set<string>();
		const watcher = watchFile(zip, () => {
			this.forget(zip);
			this.changed.fire(Array.from(asked, (uri) => ({ type: FileChangeType.Changed, uri: Uri.parse(uri) })));
		});
		this.watched.set(zip.toString(), { asked, watcher });
		return asked;
	}
}

async function unpack(zip: Uri): Promise<OpenZip> {
	const { size, mtime } = await workspace.fs.stat(zip);
	if (size > MAX_UNPACKED_BYTES) throw new Error(`it is over the limit of ${MAX_UNPACKED_BYTES / 2 ** 20} MiB`);
	const pause = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve));
	return { bundle: await Bundle.open(await workspace.fs.readFile(zip), pause), modified: mtime };
}

function typeOf(entry: BundleEntry): FileType {
	return entry instanceof Uint8Array ? FileType.File : FileType.Directory;
}

function refuse(uri: Uri): never {
	throw FileSystemError.NoPermissions(uri);
}
