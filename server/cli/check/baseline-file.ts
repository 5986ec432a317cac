import { type URI, Utils } from "vscode-uri";
import type { CheckOptions } from "../../../core";
import type { BaselineEntry } from "../../../core/protocol/problem";
import { nodeFileSystem } from "../../files/node-file-system";
import { keyOf, pathFrom, resolvePath } from "../../files/paths";
import { replaceFile } from "../../files/replace-file";
import { decodeText } from "../../files/text-file";
import { CommandError } from "../command-error";
import { STANDARD_INPUT, subjectOf, uriOfPath } from "../report-path";

/** The file of `--baseline`: the problems that a team has accepted for now, by the path of their file from this one. */
export class BaselineFile {
	private readonly checked = new Set<string>();

	private constructor(
		private readonly uri: URI,
		private readonly isUpdating: boolean,
		private readonly entriesByPath: Map<string, readonly BaselineEntry[]>,
	) {}

	static async read(path: string, isUpdating: boolean): Promise<BaselineFile> {
		if (path === STANDARD_INPUT) throw new CommandError("--baseline needs a file, not standard input");
		const uri = uriOfPath(path);
		const bytes = await nodeFileSystem.read(uri);
		if (isUpdating && !bytes?.length) return new BaselineFile(uri, isUpdating, new Map());
		if (!bytes) throw new CommandError(`${subjectOf(path)}: no such baseline; --update-baseline records one`);
		const entries = parseBaseline(decodeText(bytes).text);
		if (typeof entries === "string") throw new CommandError(`${subjectOf(path)} is not a baseline: ${entries}`);
		return new BaselineFile(uri, isUpdating, entries);
	}

	/** What to hide in a rig or an atlas. */
	optionFor(file: URI): CheckOptions["baseline"] {
		return this.isUpdating ? "all" : (this.entriesByPath.get(this.pathOf(file)) ?? []);
	}

	record(file: URI, entries: readonly BaselineEntry[]): void {
		if (!this.isUpdating) return;
		this.checked.add(this.pathOf(file));
		// A slice of a string keeps all of it alive.
		this.entriesByPath.set(this.pathOf(file), structuredClone(entries));
	}

	/** A file that this run did not check keeps its entries for as long as it exists. One entry a line merges well. */
	async write(): Promise<void> {
		const files: string[] = [];
		for (const [path, entries] of [...this.entriesByPath].sort(([a], [b]) => (a < b ? -1 : 1))) {
			const exists = this.checked.has(path) || (await nodeFileSystem.stat(resolvePath(Utils.dirname(this.uri), path)));
			const lines = entries.map((entry) => `\n\t\t\t${JSON.stringify(entry)}`).sort();
			if (exists && lines.length > 0) files.push(`\n\t\t${JSON.stringify(path)}: [${lines.join()}\n\t\t]`);
		}
		await replaceFile(this.uri, Buffer.from(`{\n\t"baseline": ${VERSION},\n\t"files": {${files.join()}\n\t}\n}\n`));
	}

	private pathOf(file: URI): string {
		return (pathFrom(Utils.dirname(this.uri), file) ?? keyOf(file)).normalize();
	}
}

const VERSION = 1;

/** The entries, or why there are none. */
function parseBaseline(text: string): Map<string, readonly BaselineEntry[]> | string {
	let content: { readonly baseline?: unknown; readonly files?: unknown } | null;
	try {
		content = JSON.parse(text);
	} catch {
		return /^<{7}/m.test(text) ? "it has a merge conflict" : "it is not valid JSON";
	}
	const { baseline, files } = content ?? {};
	if (typeof baseline === "number" && baseline > VERSION) return "a later Rigscope wrote it";
	if (baseline !== VERSION || !(files instanceof Object) || Array.isArray(files)) {
		return `it lacks "baseline": ${VERSION} and its "files"`;
	}
	const isEntry = (entry: Record<string, unknown> | null): boolean =>
		["code", "severity", "place", "facts"].every((field) => typeof entry?.[field] === "string");
	const entries = Object.entries(files);
	const damaged = entries.find(([, list]) => !Array.isArray(list) || !list.every(isEntry));
	return damaged ? `its entries for ${JSON.stringify(damaged[0])} are damaged` : new Map(entries);
}
