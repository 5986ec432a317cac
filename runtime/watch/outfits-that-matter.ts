import { groupBy } from "../../core/base/group-by";
import { memoised } from "../../core/base/memoised";
import type { Animation, SkeletonData } from "../adapters/spine-objects";
import { packOutfits } from "../playback/pack-outfits";
import type { AddressedAttachment, RuntimeRig } from "../runtime-rig";

/**
 * Few outfits that show all that an animation can move in a way of its own. A skin matters when it has bones, constraints
 * or weights unlike those of any earlier skin, when it is the first to fill a slot's key, or when the animation deforms it.
 */
export function outfitsThatMatter(rig: RuntimeRig, animation: Animation | undefined): readonly (readonly string[])[] {
	const { novel, byName } = wardrobeOf(rig);
	const deformed = new Set(animation?.timelines.map(({ attachment }) => attachment && rig.addressOf(attachment)?.skin));
	const wanted = new Set([...novel, ...[...deformed].flatMap((name) => byName.get(name) ?? [])]);
	const skins = [...wanted].sort((a, b) => a.index - b.index);
	const outfits = packOutfits(new Map(skins.map((it) => [it.skin.name, claimsOf(it, rig)])));
	const showsDefault = outfits.some((outfit) =>
		skins.every((it) => !outfit.includes(it.skin.name) || !changesDefault(it, rig)),
	);
	return showsDefault ? outfits : [[], ...outfits];
}

interface Wearable {
	readonly skin: SkeletonData["skins"][number];
	readonly attachments: readonly AddressedAttachment[];
	readonly index: number;
	readonly isNovel: boolean;
}

/** All but the default skin. Of a thousand, few may ever be worn, so the rest is worked out on demand. */
const wardrobeOf = memoised((rig: RuntimeRig) => {
	const bySkin = groupBy(rig.attachments(), ({ address }) => address.skin);
	const shapes = new Set(bySkin.get("default")?.map((it) => shapeOf(it, rig)));
	const numberOf = new Map([...rig.data.bones, ...rig.constraints.map(({ data }) => data)].map((it, at) => [it, at]));
	const all = rig.data.skins.flatMap((skin, index): Wearable | [] => {
		if (skin.name === "default") return [];
		const attachments = bySkin.get(skin.name) ?? [];
		const shapesBefore = shapes.size;
		const own = attachments.map((it) => shapeOf(it, rig));
		const turnedOn = [...skin.bones, ...skin.constraints].map((it) => numberOf.get(it)).join();
		// What a skin turns on may move a known shape in a new way.
		const moved = turnedOn === "" ? [] : ["", ...own].map((shape) => `${turnedOn}: ${shape}`);
		for (const shape of [...own, ...moved]) shapes.add(shape);
		return { skin, attachments, index, isNovel: shapes.size > shapesBefore };
	});
	return {
		novel: all.filter(({ isNovel }) => isNovel),
		byName: groupBy<Wearable, string | undefined>(all, ({ skin }) => skin.name),
	};
});

const changesDefault = memoised(
	({ skin, attachments }: Wearable, rig: RuntimeRig) =>
		skin.constraints.length > 0 ||
		attachments.some(({ address }) => rig.findAttachment({ ...address, skin: "default" })),
);

const claimsOf = memoised(({ skin, attachments }: Wearable, rig: RuntimeRig) => {
	const moved = rig.constraints.flatMap((it) => (skin.constraints.some((data) => data === it.data) ? it.bones : []));
	return new Set([...attachments.map(({ address }) => `slot ${address.slot}`), ...moved.map((bone) => `bone ${bone}`)]);
});

/** The same for two attachments in one place that move alike. */
function shapeOf({ attachment, address: { slot, key } }: AddressedAttachment, rig: RuntimeRig): string {
	const kind = rig.kindOf(attachment);
	const movesOthers = kind === "path" || kind === "clipping";
	const numbers = attachment.bones || movesOthers ? Array.from(attachment.vertices ?? []) : [];
	return `${numbers.length} ${numbers.reduce((sum, number) => sum + number, 0)} ${slot.length} ${slot}${key}`;
}
