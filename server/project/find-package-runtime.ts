import { type URI, Utils } from "vscode-uri";
import { runtimeOfPackage } from "../../core";
import { foldersUpFrom } from "../files/paths";
import type { FileCache } from "./file-cache";

/** The Spine version that the nearest package.json depends on, when it names exactly one. */
export async function findPackageRuntime(folder: URI, cache: FileCache): Promise<string | undefined> {
	for (const above of foldersUpFrom(folder)) {
		const manifest = await cache.get(Utils.joinPath(above, "package.json"), readManifest);
		if (manifest) return manifest.runtime;
	}
	return undefined;
}

async function readManifest(uri: URI, cache: FileCache): Promise<{ runtime: string | undefined } | undefined> {
	const file = await cache.readText(uri).catch(() => undefined);
	return file && { runtime: runtimeOfPackage(file.text) };
}
