import { errorMessage } from "../../core/base/error-message";
import { groupBy } from "../../core/base/group-by";
import type { SceneArt, SceneAssets, SceneAtlas } from "../../core/protocol/requests";
import { openingSkin, type Scene, type SceneSelection, type TimelineRow } from "../../core/protocol/scene";
import type { RuntimeVersion } from "../../core/protocol/version";
import { sniffBinary } from "../../core/sniff/binary-version";
import type { ArtFit, EventKey } from "../../runtime/description";
import { looseAtlas } from "../../runtime/drawing/loose-atlas";
import type { PageSampling } from "../../runtime/frame";
import type { callHost } from "../host";
import type { PoserWorker } from "../worker/poser-worker";
import type { Page } from "./pages";

/** A rig in a runtime, whether it came as JSON or as a binary file. */
export interface RigContent extends SceneAssets {
	readonly scene: Omit<Scene, "setup" | "animations">;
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

interface RigSource {
	readonly isBinary: boolean;
	readonly call: typeof callHost;
}

type PoserSource = (version: RuntimeVersion) => Promise<PoserWorker>;

/** Loads a selection into a runtime. Null when a newer text is on its way. Throws, for people, why it cannot. */
export function loadRig(
	source: RigSource,
	selection: SceneSelection,
	poserFor: PoserSource,
): Promise<RigContent | null> {
	return (source.isBinary ? loadBinary : loadJson)(source, selection, poserFor);
}

async function loadJson(
	{ call }: RigSource,
	selection: SceneSelection,
	poserFor: PoserSource,
): Promise<RigContent | null> {
	const result = await call("scene", selection);
	if (result === null) return null;
	if ("refusal" in result) throw new Error(result.refusal);
	const { setup: _, animations, ...scene } = result.scene;
	const { art, budgets, documentVersion, outdated } = result;
	const atlas = atlasOf(art);
	const poser = await poserFor(scene.version);
	try {
		await poser.call("load", result.scene, atlas?.text ?? null);
	} catch (error) {
		throw new Error(`The Spine ${scene.version} runtime could not load this rig. ${errorMessage(error)}`);
	}
	const timelines = new Map(animations.map(({ name, timelines = [] }) => [name, timelines]));
	return { scene, poser, art, budgets, atlas, timelines, documentVersion, outdated };
}

/** Loads a `.skel` file whole. Only a runtime can read one, so it is read once to learn what art it needs. */
async function loadBinary(
	{ call }: RigSource,
	selection: SceneSelection,
	poserFor: PoserSource,
): Promise<RigContent | null> {
	const bytes = await call("readBinary", null);
	const sniffed = sniffBinary(bytes);
	if ("refusal" in sniffed) throw new Error(sniffed.refusal);
	const poser = await poserFor(sniffed.version);
	await poser.call("loadBinary", bytes, null);
	const rig = await poser.call("describe");
	const animationNames = rig.animations.map(({ name }) => name);

	const events = await Promise.all(animationNames.map((name) => poser.call("events", name)));
	const assets = await call("art", {
		regions: [...new Set(rig.attachments.flatMap(({ regions }) => regions))],
		imageFolder: rig.images ?? undefined,
		soundFolder: rig.audio ?? undefined,
		sounds: events.flat().flatMap(({ audio }) => audio ?? []),
	});
	if (assets === null) return null;
	const atlas = atlasOf(assets.art);
	if (atlas) await poser.call("loadBinary", bytes, atlas.text);

	const timelines = new Map<string, readonly TimelineRow[]>();
	for (const name of selection.animations.filter((name) => animationNames.includes(name))) {
		timelines.set(name, selection.timelines ? await timelineRows(poser, name) : []);
	}
	const fillers = Array.from(groupBy(rig.attachments, ({ slot }) => slot).values(), (all) =>
		all.map(({ skin }) => skin),
	);
	const names = { skinNames: rig.skins, animationNames, openingSkin: openingSkin(rig.skins, fillers) };
	const scene = { ...names, version: sniffed.version, fps: rig.fps, leftOut: [] };
	return { ...assets, scene, poser, atlas, timelines };
}

async function timelineRows(poser: PoserWorker, animation: string): Promise<TimelineRow[]> {
	const strips = await poser.call("sequenceStrips", animation);
	return (await poser.call("timelines", animation)).map(({ kind, label, keyTimes, attachment }, index) => {
		const strip = strips.find(
			({ attachment: { skin, slot, key } }) =>
				kind === "sequence" && skin === attachment?.skin && slot === attachment.slot && key === attachment.key,
		);
		// There is no text to point into, but each row needs a name of its own.
		return { pointer: `/${index}`, kind, label, keyTimes, problemKeys: [], broken: false, frames: strip?.frames };
	});
}

function atlasOf({ atlas, images }: SceneArt): RigContent["atlas"] {
	if (atlas || images.length === 0) return atlas;
	const pages = images.map(({ region, uri, stamp }) => ({ name: region, uri, stamp, premultiplied: false }));
	return { text: looseAtlas(images), pages };
}
