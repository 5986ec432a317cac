import { URI, Utils } from "vscode-uri";
import { type AtlasPage, atlases, sniff } from "../../core";
import { quote } from "../../core/base/wording";
import { fileBehind } from "../../core/protocol/binary-uri";
import type {
	ArtQuery,
	SceneAssets,
	SceneAtlas,
	SceneImage,
	ScenePage,
	SceneSound,
} from "../../core/protocol/requests";
import { keyOf, resolvePath } from "../files/paths";
import type { FileCache } from "../project/file-cache";
import { atlasesIn } from "../project/find-art";
import type { FoundImages } from "../project/find-loose-images";
import { findSurroundings } from "../project/find-surroundings";
import { type FoundAtlas, pageUri } from "../project/read-atlas";
import { readImage } from "../project/read-image";
import { FileGate } from "./file-gate";
import type { Session } from "./session";

/** The files that the preview may load for a rig. A rig or an atlas can name any path, so each must pass the FileGate. */
export async function sceneAssets(query: ArtQuery, session: Session): Promise<SceneAssets> {
	const { files } = session;
	const rig = inWorkingTree(fileBehind(URI.parse(query.uri)));
	const folder = Utils.dirname(rig);
	const regions = new Set(query.regions);
	const needs = { regions: () => regions, imageFolder: query.imageFolder };
	const candidates = await atlasesIn(folder, files);

	const picked = query.atlas === undefined ? undefined : URI.parse(query.atlas);
	let found = await findSurroundings(rig, needs, files, { atlas: picked });
	// An atlas that was picked once may be gone by now.
	if (picked && found.failure) found = await findSurroundings(rig, needs, files);
	if (found.art.kind === "none" && !query.regions && candidates[0]) {
		found = await findSurroundings(rig, needs, files, { atlas: candidates[0] });
	}

	const gate = new FileGate([folder, ...session.workspaceFolders], files);
	const art = {
		atlas: found.art.kind === "atlas" ? await sceneAtlas(found.art, gate) : null,
		candidates: candidates.map(keyOf),
		images: found.art.kind === "loose" ? await sceneImages(found.art, regions, gate, files) : [],
		sounds: await sceneSounds(folder, query, gate),
	};
	return { art, budgets: found.config.budgets };
}

/** The old side of git's view of a change has no folder to look in, so it is drawn with today's art. */
function inWorkingTree(rig: URI): URI {
	return rig.scheme === "git" ? rig.with({ scheme: "file", query: "" }) : rig;
}

async function sceneAtlas(found: FoundAtlas, gate: FileGate): Promise<SceneAtlas> {
	const toScenePage = async (page: AtlasPage, index: number): Promise<ScenePage> => {
		const name = page.name.text;
		const premultiplied = atlases.isPremultiplied(page, found.fileName);
		const admitted = index < atlases.MAX_PAGES ? await gate.admit(pageUri(found.uri, name)) : "surplus";
		const file = typeof admitted === "object" && found.images.get(name)?.kind === "lfs-pointer" ? "pointer" : admitted;
		if (typeof file === "object") return { name, ...file, premultiplied };
		return { name, uri: null, refusal: `The image ${quote(name)} ${REFUSALS[file]}.`, stamp: "", premultiplied };
	};
	const { text, pages } = found.atlas;
	return { uri: keyOf(found.uri), text, pages: await Promise.all(pages.map(toScenePage)) };
}

const REFUSALS = {
	missing: "is missing",
	outside: "lies outside the workspace and the rig's folder",
	pointer: sniff.IS_LFS_POINTER,
	surplus: `is past the limit of ${atlases.MAX_PAGES} pages`,
};

async function sceneImages(
	found: FoundImages,
	regions: ReadonlySet<string>,
	gate: FileGate,
	cache: FileCache,
): Promise<SceneImage[]> {
	const images: SceneImage[] = [];
	for (const region of regions) {
		const path = found.files.get(region);
		if (path === undefined) continue;
		const uri = Utils.joinPath(found.uri, path);
		const file = await gate.admit(uri);
		if (typeof file !== "object") continue;
		const image = await cache.get(uri, readImage);
		if (image.kind === "image") images.push({ region, ...file, width: image.width, height: image.height });
	}
	return images;
}

/** A game seldom keeps the editor's audio folder, so the rig's own folder and its "audio" are tried too. */
async function sceneSounds(rigFolder: URI, query: ArtQuery, gate: FileGate): Promise<SceneSound[]> {
	const folders = [query.soundFolder ?? ".", ".", "audio"].map((path) => resolvePath(rigFolder, path));
	const sounds: SceneSound[] = [];
	for (const path of new Set(query.sounds)) {
		const tries = await Promise.all(folders.map((inside) => gate.admit(resolvePath(inside, path))));
		const file = tries.find((tried) => typeof tried === "object");
		if (file) sounds.push({ path, ...file });
	}
	return sounds;
}
