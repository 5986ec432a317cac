import { bundles, sniff } from "../../core";
import { listed } from "../../core/base/wording";
import { bundleFileSystem } from "../files/bundle-file-system";
import type { FileSystem } from "../files/file-system";
import { nodeFileSystem } from "../files/node-file-system";
import { pathWithin } from "../files/paths";
import { CommandError } from "./command-error";
import { readInput } from "./read-input";
import { reportPath, subjectOf, uriOfPath } from "./report-path";

/** A skeleton's file, which may be in a zip. */
export interface PosableInput {
	/** In a zip, the zip's path and then the skeleton's. */
	readonly file: string;
	readonly bytes: Uint8Array;
	/** Where its art and its config are. */
	readonly disk: FileSystem;
}

/** Reads a file, the one skeleton of a zip, or the one that a path such as `art.zip/hero.json` leads to. */
export async function readPosableInput(
	path: string,
	given: { readonly bytes?: Uint8Array; readonly atlas?: string },
): Promise<PosableInput> {
	const [zipPath, inner] = given.bytes ? [path] : await splitAtZip(path);
	const bytes = given.bytes ?? (await readInput(zipPath));
	if (inner === undefined && !sniff.isZip(bytes)) return { file: path, bytes, disk: nodeFileSystem };

	const bundle = await bundles.Bundle.open(bytes).catch((error: unknown) => {
		throw error instanceof bundles.ZipError ? new CommandError(`${subjectOf(zipPath)}: ${error.message}`) : error;
	});
	const name = inner ?? onlySkeleton(bundle.skeletons);
	const skeleton = name === undefined ? undefined : bundle.at(name);
	if (!(skeleton instanceof Uint8Array)) {
		const paths = bundle.skeletons.slice(0, MOST_LISTED).map((name) => reportPath(uriOfPath(`${zipPath}/${name}`)));
		const more = bundle.skeletons.length - paths.length;
		const fault = inner ? "no such file in the zip" : `the zip holds ${bundle.skeletons.length} skeletons`;
		throw new CommandError(
			`${subjectOf(path)}: ${fault}; name ${listed(more ? [...paths, `one of ${more} more`] : paths, "or")}`,
		);
	}
	const top = uriOfPath(zipPath);
	// Only the user, and never the zip, can name an atlas outside it.
	const hasOtherArt = given.atlas !== undefined && pathWithin(top, uriOfPath(given.atlas)) === undefined;
	return {
		file: `${zipPath}/${name}`,
		bytes: skeleton,
		disk: hasOtherArt ? nodeFileSystem : bundleFileSystem(bundle, top),
	};
}

const MOST_LISTED = 10;

/** A folder may be named like a zip too. */
async function splitAtZip(path: string): Promise<[zip: string, inner?: string]> {
	for (const { index } of path.matchAll(/(?<=\.zip)[/\\]./gi)) {
		const zip = path.slice(0, index);
		const isFile = (await nodeFileSystem.stat(uriOfPath(zip)))?.kind === "file";
		if (isFile) return [zip, path.slice(index + 1).replaceAll("\\", "/")];
	}
	return [path];
}

/** An export often has one skeleton both as JSON and as a binary. Then it is the JSON. */
function onlySkeleton(paths: readonly string[]): string | undefined {
	if (new Set(paths.map(sniff.baseName)).size > 1) return undefined;
	return paths.find((path) => !/\.skel\b[^/]*$/i.test(path)) ?? paths[0];
}
