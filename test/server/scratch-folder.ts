import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";

/** A folder of files that lasts for one test. A value that is neither text nor bytes is written as JSON. */
export function scratchFolder(files: Record<string, unknown> = {}) {
	const root = realpathSync(mkdtempSync(join(tmpdir(), "rigscope-")));
	onTestFinished(() => rmSync(root, { recursive: true, force: true }));
	const folder = {
		root,
		path: (name: string) => join(root, name),
		uri: (name: string) => pathToFileURL(join(root, name)).href,
		read: (name: string) => readFileSync(join(root, name), "utf8"),
		write(name: string, content: unknown) {
			mkdirSync(dirname(join(root, name)), { recursive: true });
			const isRaw = typeof content === "string" || content instanceof Uint8Array;
			writeFileSync(join(root, name), isRaw ? content : JSON.stringify(content, null, 2));
		},
	};
	for (const [name, content] of Object.entries(files)) folder.write(name, content);
	return folder;
}
