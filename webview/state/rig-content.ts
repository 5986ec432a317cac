import { errorMessage } from "../../core/base/error-message";
import type { SceneArt, SceneAssets, SceneAtlas } from "../../core/protocol/requests";
import type { Scene, SceneSelection, TimelineRow } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import { looseAtlas } from "../../runtime/drawing/loose-atlas";
import { callHost } from "../host";
import type { PoserWorker } from "../worker/poser-worker";

/** A rig in a runtime, whether it came as JSON or as a binary file. */
export interface RigContent extends SceneAssets {
	readonly scene: Omit<Scene, "setup" | "animations">;
	readonly poser: PoserWorker;
	/** The version of the text that it shows. Only a document that is open has one. */
	readonly documentVersion?: number | null;
	/** What the runtime took for the atlas. Loose images are one page each. */
	readonly atlas: Pick<SceneAtlas, "text" | "pages"> | null;
	/** For each selected animation that the rig has; empty lists unless the selection asked for timelines. */
	readonly timelines: ReadonlyMap<string, readonly TimelineRow[]>;
}

export type PoserSource = (version: RuntimeVersion) => Promise<PoserWorker>;

/** Null when a newer text is on its way. Throws, for people, why the rig cannot be shown. */
export async function loadJson(selection: SceneSelection, poserFor: PoserSource): Promise<RigContent | null> {
	const result = await callHost("scene", selection);
	if (result === null) return null;
	if ("refusal" in result) throw new Error(result.refusal);
	const { setup: _, animations, ...scene } = result.scene;
	const { art, budgets, documentVersion } = result;
	const atlas = atlasOf(art);
	const poser = await poserFor(scene.version);
	try {
		await poser.call("load", result.scene, atlas?.text ?? null);
	} catch (error) {
		throw new Error(`The Spine ${scene.version} runtime could not load this rig. ${errorMessage(error)}`);
	}
	const timelines = new Map(animations.map(({ name, timelines = [] }) => [name, timelines]));
	return { scene, poser, art, budgets, atlas, timelines, documentVersion };
}

export function atlasOf({ atlas, images }: SceneArt): RigContent["atlas"] {
	if (atlas || images.length === 0) return atlas;
	const pages = images.map(({ region, uri, stamp }) => ({ name: region, uri, stamp, premultiplied: false }));
	return { text: looseAtlas(images), pages };
}
