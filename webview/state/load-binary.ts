import type { SceneSelection, TimelineRow } from "../../core/protocol/scene";
import { sniffBinary } from "../../core/sniff/binary-version";
import type { RigDescription } from "../../runtime/description";
import { callHost } from "../host";
import type { PoserWorker } from "../worker/poser-worker";
import { atlasOf, type PoserSource, type RigContent } from "./rig-content";

/** Loads a `.skel` file whole. Only a runtime can read one, so it is read once to learn what art it needs. */
export async function loadBinary(selection: SceneSelection, poserFor: PoserSource): Promise<RigContent | null> {
	const bytes = await callHost("readBinary", null);
	const sniffed = sniffBinary(bytes);
	if ("refusal" in sniffed) throw new Error(sniffed.refusal);
	const poser = await poserFor(sniffed.version);
	await poser.call("loadBinary", bytes, null);
	const rig = await poser.call("describe");
	const animationNames = rig.animations.map(({ name }) => name);

	const events = await Promise.all(animationNames.map((name) => poser.call("events", name)));
	const assets = await callHost("art", {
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
	const names = { skinNames: rig.skins, animationNames, openingSkin: openingSkin(rig) };
	return {
		...assets,
		scene: { ...names, version: sniffed.version, fps: rig.fps, leftOut: [] },
		poser,
		atlas,
		timelines,
	};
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

/** The skin that fills the most slots, when that is more than the default skin fills. */
function openingSkin({ skins, attachments }: RigDescription): string | undefined {
	const slots = new Map(skins.map((skin) => [skin, new Set<string>()]));
	for (const { skin, slot } of attachments) slots.get(skin)?.add(slot);
	const [fullest] = [...slots].toSorted(([, one], [, other]) => other.size - one.size);
	return fullest?.[0] === "default" ? undefined : fullest?.[0];
}
