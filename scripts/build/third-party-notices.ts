import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { inProject } from "../project-root";

/** The licence of every package that has code in the bundles. Packages under the same text share one entry. */
export function thirdPartyNotices(metafiles: readonly Metafile[]): string {
	const packagesByNotice = new Map<string, Set<string>>();
	for (const folder of bundledPackageFolders(metafiles)) {
		const notice = noticeOf(folder);
		packagesByNotice.set(notice, (packagesByNotice.get(notice) ?? new Set()).add(titleOf(folder)));
	}
	const rule = "=".repeat(80);
	const entries = [...packagesByNotice].map(([notice, titles]) => [rule, ...titles, rule, "", notice].join("\n"));
	return `${["Rigscope includes the following software, each under its own licence.", ...entries].join("\n\n")}\n`;
}

function bundledPackageFolders(metafiles: readonly Metafile[]): string[] {
	const folders = metafiles
		.flatMap((metafile) => Object.values(metafile.outputs))
		.flatMap((output) => Object.entries(output.inputs))
		.filter(([, input]) => input.bytesInOutput > 0)
		.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
	return [...new Set(folders)].sort().map((folder) => inProject(folder));
}

function titleOf(folder: string): string {
	const manifest: { name: string; version: string } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
	return `${manifest.name} ${manifest.version}`;
}

function noticeOf(folder: string): string {
	const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice|third-?party-?notices)/i.test(name));
	if (files.length === 0) throw new Error(`${titleOf(folder)} is bundled, but has no licence file to ship with it.`);
	return [...files.sort().map((name) => join(folder, name)), ...compiledInNotices(folder)]
		.map((path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trim())
		.join("\n\n");
}

/** An image decoder is a C library compiled to WebAssembly, which has a licence of its own. */
function compiledInNotices(folder: string): string[] {
	const codec = /@jsquash[\\/](\w+)$/.exec(folder)?.[1];
	// The AVIF package lacks that file, so we keep a copy.
	if (codec === "avif") return [inProject("scripts/build/avif-notices.txt")];
	return codec ? [join(folder, "codec/LICENSE.codec.md")] : [];
}
