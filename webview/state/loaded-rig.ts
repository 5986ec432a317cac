import type { SceneArt, SceneAssets, SceneAtlas } from "../../core/protocol/requests";
import type { SceneSelection, TimelineRow } from "../../core/protocol/scene";
import type { SplitScene } from "../../core/protocol/split-scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { ArtFit, EventKey } from "../../runtime/description";
import { looseAtlas } from "../../runtime/drawing/loose-atlas";
import type { PageSampling } from "../../runtime/frame";
import type { callHost } from "../host";
import type { PoserWorker } from "../worker/poser-worker";
import type { Page } from "./pages";
import { SceneRelay } from "./scene-relay";

/** A rig in a runtime. */
export interface RigContent extends SceneAssets {
	readonly scene: SplitScene;
	readonly poser: PoserWorker;
	/** The version of the text that it shows. Only a document that is open has one. */
	readonly documentVersion?: number | null;
	/** Why the text gives no scene, when this is of the last text that did. */
	readonly outdated?: string;
	/** What the runtime took for the atlas. Loose images are one page each. */
	readonly atlas: Pick<SceneAtlas, "text" | "pages"> | null;
	/** For each selected animation that the rig has; empty lists unless the selection asked for timelines. */
	readonly timelines: ReadonlyMap<string, readonly TimelineRow[]>;
}

/** The rig on the stage, with all that is needed to pose and draw it. */
export interface LoadedRig extends RigContent {
	readonly selection: SceneSelection;
	readonly pages: readonly Page[];
	readonly artFit: ArtFit;
	readonly sampling: readonly PageSampling[];
	/** Seconds, for each selected animation. */
	readonly durations: ReadonlyMap<string, number>;
	readonly events: ReadonlyMap<string, readonly EventKey[]>;
}

type PoserSource = (version: RuntimeVersion) => Promise<PoserWorker>;

/** Loads a selection into a runtime. Null when a newer text is on its way. Throws, for people, why it cannot. */
export async function loadRig(
	{ call }: { readonly call: typeof callHost },
	selection: SceneSelection,
	poserFor: PoserSource,
	relay = new SceneRelay(),
): Promise<RigContent | null> {
	const result = await call("sceneDifference", { ...selection, since: relay.since });
	if (result === null) return null;
	if ("refusal" in result) throw new Error(result.refusal);
	const { art, budgets, documentVersion, outdated } = result;
	const scene = relay.receive(result.difference);
	const atlas = atlasOf(art);
	const poser = await poserFor(scene.version);
	await relay.send(scene, atlas?.text ?? null, poser);
	const timelines = new Map(scene.animations.map(({ name, timelines }) => [name, timelines]));
	return { scene, poser, art, budgets, atlas, timelines, documentVersion, outdated };
}

function atlasOf({ atlas, images }: SceneArt): RigContent["atlas"] {
	if (atlas || images.length === 0) return atlas;
	const pages = images.map(({ region, uri, stamp }) => ({ name: region, uri, stamp, premultiplied: false }));
	return { text: looseAtlas(images), pages };
}
