import { Uri, workspace } from "vscode";
import { binaryEditorVersion } from "../../core/sniff/binary-version";

/**
 * The exports that edits were last reapplied to, as the artist wrote them. Git has such a file only if it was committed
 * before the edits went back in, and the next merge needs it for its base.
 */
export class PastExports {
	constructor(private readonly folder: Uri) {}

	async find(hash: string): Promise<Uint8Array | undefined> {
		const [read] = await Promise.allSettled([workspace.fs.readFile(this.fileOf(hash))]);
		return read.status === "fulfilled" ? read.value : undefined;
	}

	/** The first file with a hash is kept: a later one may have edits in it. */
	async keep(bytes: Uint8Array): Promise<void> {
		const hash = exportHash(bytes);
		if (hash === undefined || (await this.find(hash))) return;
		await workspace.fs.writeFile(this.fileOf(hash), bytes);
		const files = (await workspace.fs.readDirectory(this.folder)).map(([name]) => Uri.joinPath(this.folder, name));
		const dated = await Promise.all(files.map(async (file) => ({ file, ...(await workspace.fs.stat(file)) })));
		for (const { file } of dated.sort((a, b) => b.mtime - a.mtime).slice(MOST_KEPT)) await workspace.fs.delete(file);
	}

	private fileOf(hash: string): Uri {
		return Uri.joinPath(this.folder, hash);
	}
}

const MOST_KEPT = 50;

/** The hash that the Spine editor gave a rig, in hexadecimal. Hand edits leave it alone, so it tells which export they are to. */
export function exportHash(bytes: Uint8Array): string | undefined {
	const isBinary = binaryEditorVersion(bytes) !== null;
	const written = isBinary ? "" : /"hash"\s*:\s*"([^"]{1,60})"/.exec(new TextDecoder().decode(bytes))?.[1];
	const hash = isBinary ? bytes.subarray(0, BINARY_HASH_LENGTH) : new TextEncoder().encode(written);
	return hash.some(Boolean) ? Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") : undefined;
}

const BINARY_HASH_LENGTH = 8;
