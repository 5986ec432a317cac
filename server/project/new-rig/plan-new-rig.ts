import { type URI, Utils } from "vscode-uri";
import { createRig, DEFAULT_CONFIG, RigAnalysis, sniff } from "../../../core";
import { quote } from "../../../core/base/wording";
import { ENGINES } from "../../../core/protocol/engine";
import type { NewRig } from "../../../core/protocol/requests";
import { FORMAT_VERSIONS, type FormatVersion, NEWEST_VERSION } from "../../../core/protocol/version";
import { FileError } from "../../files/file-system";
import { keyOf, pathFrom } from "../../files/paths";
import { ConfigFile } from "../config-file";
import type { FileCache } from "../file-cache";
import { findSurroundings, runtimeInUse } from "../find-surroundings";
import { readSource, type Source } from "./read-source";

export interface NewRigOptions {
	/** Without it, the rig is named after its source. */
	readonly output?: URI | undefined;
	/** Without it, the one that the project's config or package.json names, or else the newest. */
	readonly version?: FormatVersion | undefined;
	readonly sequences?: boolean;
	/** Whether a rig may go beside this folder, and not only in it. */
	readonly mayLeave?: (folder: URI) => boolean;
}

/** A rig for a folder of images or an atlas, and where it goes. It writes nothing. Throws a FileError that says why not. */
export async function planNewRig(from: URI, options: NewRigOptions, cache: FileCache): Promise<NewRig> {
	const source = await readSource(from, cache);
	const [usual, ...others] = options.output ? [options.output] : placesFor(source, options);
	const first = await planAt(usual ?? from, source, options, cache);
	for (const uri of first.findsArt ? [] : others) {
		const other = await planAt(uri, source, options, cache);
		if (other.findsArt) return other.rig;
	}
	return first.rig;
}

/** The Spine editor keeps a rig beside its folder of images. An atlas that lies there would be drawn in their place. */
function placesFor({ uri, atlas }: Source, { mayLeave }: NewRigOptions): URI[] {
	const name = `${(atlas ? sniff.baseName(atlas.fileName) : Utils.basename(uri)) || "skeleton"}.json`;
	const [beside, inside] = [Utils.joinPath(Utils.dirname(uri), name), Utils.joinPath(uri, name)];
	if (atlas) return [beside];
	return mayLeave?.(uri) === false ? [inside] : [beside, inside];
}

async function planAt(
	uri: URI,
	source: Source,
	options: NewRigOptions,
	cache: FileCache,
): Promise<{ rig: NewRig; findsArt: boolean }> {
	const folder = Utils.dirname(uri);
	const version = options.version ?? (await versionInUse(folder, cache));
	const imageFolder = source.atlas ? undefined : imageFolderFrom(folder, source.uri);
	const text = createRig(source.images, { version, imageFolder, sequences: options.sequences ?? true });

	const analysis = new RigAnalysis(text);
	const { problems } = analysis.check({ art: source.atlas, engines: { named: ENGINES } });
	const error = problems.find(({ severity }) => severity === "error");
	if (error) throw new FileError(source.uri, `it makes no sound ${version} rig. ${error.message}`);
	const { art } = await findSurroundings(uri, analysis, cache);
	const findsArt = art.kind !== "none" && keyOf(art.uri).replace(/\/$/, "") === keyOf(source.uri).replace(/\/$/, "");
	const name = quote(Utils.basename(source.uri));
	const astray =
		art.kind === "atlas"
			? `Rigscope will draw this rig with ${quote(art.fileName)}, not with ${name}. Save it in another folder, or under another name.`
			: `Rigscope will not find ${name} from the rig's folder. Move one of them, or name it under "atlases" in rigscope.config.json.`;
	return {
		rig: { uri: keyOf(uri), text, version, notes: findsArt ? source.notes : [...source.notes, astray] },
		findsArt,
	};
}

async function versionInUse(folder: URI, cache: FileCache): Promise<FormatVersion> {
	const config = (await ConfigFile.find(folder, cache))?.config ?? DEFAULT_CONFIG;
	const runtime = await runtimeInUse({}, config, folder, cache);
	return FORMAT_VERSIONS.find((version) => version === runtime?.version) ?? NEWEST_VERSION;
}

/** As the Spine editor writes it: "./images/". */
function imageFolderFrom(folder: URI, images: URI): string {
	const path = pathFrom(folder, images);
	if (path === undefined) return `${images.fsPath.replaceAll("\\", "/")}/`;
	return `${path.startsWith("../") ? "" : "./"}${path}/`.replace(/\/+$/, "/");
}
