import { closeSync, fsyncSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Script } from "node:vm";

/**
 * V8's bytecode for some scripts, in one file. Keep it in their folder: whoever can write there can change the scripts
 * themselves. A file that cannot be read or written costs only time.
 */
export class CodeCache {
	private readonly stored: Map<string, Entry>;
	private readonly missing = new Map<string, { source: Buffer; script: Script }>();

	constructor(private readonly path: string) {
		this.stored = readEntries(path);
	}

	compile(filename: string, source: Buffer): Script {
		const name = basename(filename);
		const entry = this.stored.get(name);
		// V8 would compare only the lengths.
		const cachedData = entry?.source.equals(source) ? entry.code : undefined;
		const script = new Script(source.toString(), { filename, cachedData });
		if (!cachedData || script.cachedDataRejected) this.missing.set(name, { source, script });
		return script;
	}

	/**
	 * Adds the scripts that were not in the file, with each function that has run by now. The others stay as they are,
	 * since the code of a long run makes a short one slower.
	 */
	save(): void {
		const missing = [...this.missing];
		this.missing.clear();
		if (missing.length === 0) return;
		replaceQuietly(this.path, () => {
			for (const [name, { source, script }] of missing)
				this.stored.set(name, { source, code: script.createCachedData() });
			return packEntries(this.stored);
		});
	}
}

interface Entry {
	readonly source: Buffer;
	readonly code: Buffer;
}

/** The file's first line. The source and the code of each script follow it. */
interface Index {
	readonly node: string;
	readonly lengths: readonly (readonly [name: string, source: number, code: number])[];
}

const THIS_NODE = `${process.version} ${process.platform} ${process.arch}`;

function packEntries(entries: ReadonlyMap<string, Entry>): Buffer {
	const index: Index = {
		node: THIS_NODE,
		lengths: [...entries].map(([name, { source, code }]) => [name, source.length, code.length]),
	};
	const parts = [...entries.values()].flatMap(({ source, code }) => [source, code]);
	return Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...parts]);
}

function readEntries(path: string): Map<string, Entry> {
	try {
		const file = readFileSync(path);
		let at = file.indexOf("\n") + 1;
		const { node, lengths }: Index = JSON.parse(file.toString("utf8", 0, at));
		const take = (length: number): Buffer => {
			at += length;
			return file.subarray(at - length, at);
		};
		const entries = new Map(lengths.map(([name, source, code]) => [name, { source: take(source), code: take(code) }]));
		return node === THIS_NODE && at === file.length ? entries : new Map();
	} catch {
		return new Map();
	}
}

/** V8 trusts what it is given, so neither another run nor a power cut may leave a part of a file. */
function replaceQuietly(path: string, content: () => Buffer): void {
	const draft = `${path}-${Math.random().toString(36).slice(2)}`;
	try {
		// It is opened first, so that a read-only install spends nothing on the content.
		const file = openSync(draft, "wx", 0o644);
		try {
			try {
				writeFileSync(file, content());
				fsyncSync(file);
			} finally {
				closeSync(file);
			}
			renameSync(draft, path);
		} finally {
			rmSync(draft, { force: true });
		}
	} catch {
		// The next run compiles again.
	}
}
