import { type URI, Utils } from "vscode-uri";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { Refusal } from "../../core/protocol/intents";
import { decodeRig, type RigText } from "../files/decode-rig";
import type { FileSystem, FolderEntry } from "../files/file-system";
import { folderAbove, keyOf } from "../files/paths";
import { decodeText, type TextFile } from "../files/text-file";

/** What an editor adds to the disk. */
export interface EditorFiles {
	/** The unsaved state of a file that is open. */
	openFile(uri: URI): Promise<TextFile> | undefined;
	/** Called before the cache comes to depend on a folder: on all of it, or on one name in it. */
	watch(folder: URI, name?: string): void;
}

/** Makes something of a file. The function's identity is part of the cache's key. */
export type FileReader<Value> = (uri: URI, cache: FileCache) => Promise<Value>;

/** Remembers what was read of the files around rigs, so that a keystroke costs no disk access. */
export class FileCache {
	private readonly values = new Map<string, Map<FileReader<unknown>, Promise<unknown>>>();
	/** This outlives `clear`, as the results that were made from these files do. */
	private readonly dependencies = new Set<string>();
	private clearedAt = Date.now();

	constructor(
		readonly disk: FileSystem,
		private readonly editor?: EditorFiles,
	) {}

	get<Value>(uri: URI, reader: FileReader<Value>): Promise<Value> {
		return this.getUnwatched(uri, reader, () => {
			if (reader === listFolder) this.editor?.watch(uri);
			else this.dependOn(uri);
			this.dependencies.add(keyOf(uri));
		});
	}

	/** For what hardly ever changes, in a place that is too busy to watch. It is read again after any other change. */
	getUnwatched<Value>(uri: URI, reader: FileReader<Value>, beforeReading?: () => void): Promise<Value> {
		const key = keyOf(uri);
		const byReader = this.values.get(key) ?? new Map<FileReader<unknown>, Promise<unknown>>();
		this.values.set(key, byReader);
		if (!byReader.has(reader)) {
			beforeReading?.();
			byReader.set(reader, reader(uri, this));
		}
		return byReader.get(reader) as Promise<Value>;
	}

	/** Undefined for a folder that is missing or cannot be read. */
	list(folder: URI): Promise<readonly FolderEntry[] | undefined> {
		return this.get(folder, listFolder);
	}

	/** The same with no watch. It is not remembered, unless `list` has asked. */
	listUnwatched(folder: URI): Promise<readonly FolderEntry[] | undefined> {
		return this.values.get(keyOf(folder))?.has(listFolder) ? this.list(folder) : listFolder(folder, this);
	}

	/** For readers: the text as the editor has it, or else the disk. It is not remembered. */
	async readText(uri: URI): Promise<TextFile | undefined> {
		const open = this.editor?.openFile(uri);
		if (open) return open;
		const bytes = await this.disk.read(uri);
		return bytes && decodeText(bytes);
	}

	/** As `readText`, but a binary skeleton gives its JSON, under its own URI or under that of its text. */
	async readRig(uri: URI): Promise<TextFile | RigText | Refusal | undefined> {
		const open = this.editor?.openFile(uri);
		if (open) return open;
		const file = fileBehind(uri);
		const bytes = await this.disk.read(file);
		return bytes && decodeRig(bytes, file.path);
	}

	/** Notes that a result which is kept elsewhere was made from this file. */
	dependOn(uri: URI): void {
		this.dependencies.add(keyOf(uri));
		this.editor?.watch(Utils.dirname(uri), Utils.basename(uri));
	}

	/** Whether any result was made from this file, or from a listing of this folder. */
	has(uri: URI): boolean {
		return this.dependencies.has(keyOf(uri));
	}

	/** The most milliseconds that anything has been remembered for. */
	get age(): number {
		return Date.now() - this.clearedAt;
	}

	/** Frees what was made of one file. It is read again if it is needed. */
	forget(uri: URI): void {
		this.values.delete(keyOf(uri));
	}

	clear(): void {
		this.values.clear();
		this.clearedAt = Date.now();
	}
}

/** Gives a search for the nearest folder, from one upwards, in which `read` finds anything. Each folder is read once. */
export function searchUpwards<Found>(read: FileReader<Found | undefined>): FileReader<Found | undefined> {
	const search: FileReader<Found | undefined> = (folder, cache) => cache.getUnwatched(folder, readOrGoUp);
	async function readOrGoUp(folder: URI, cache: FileCache): Promise<Found | undefined> {
		const above = folderAbove(folder);
		return (await read(folder, cache)) ?? (above && search(above, cache));
	}
	return search;
}

function listFolder(folder: URI, cache: FileCache): Promise<readonly FolderEntry[] | undefined> {
	return cache.disk.list(folder).catch(() => undefined);
}
