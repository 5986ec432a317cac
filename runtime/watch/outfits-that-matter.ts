import { groupBy } from "../../core/base/group-by";
import { memoised } from "../../core/base/memoised";
import type { Animation } from "../adapters/spine-objects";
import { packOutfits } from "../playback/pack-outfits";
import type { AddressedAttachment, RuntimeRig } from "../runtime-rig";

/**
 * Few outfits that show all that an animation can move in a way of its own. A skin matters when it has bones, constraints
 * or weights of its own, when it is the first to fill a slot's key, or when the animation deforms it.
 */
export function outfitsThatMatter(rig: RuntimeRig, animation: Animation | undefined): readonly (readonly string[])[] {
	const deformed = new Set(animation?.timelines.map(({ attachment }) => attachment && rig.addressOf(attachment)?.skin));
	const skins = skinsOf(rig).filter(({ name, isNovel }) => isNovel || deformed.has(name));
	const outfits = packOutfits(new Map(skins.map(({ name, claims }) => [name, claims()])));
	const showsDefault = outfits.some((outfit) => skins.every((it) => !outfit.includes(it.name) || !it.changesDefault()));
	return showsDefault ? outfits : [[], ...outfits];
}

/** All but the default skin. Of a thousand, few may ever be worn, so the rest is worked out on demand. */
const skinsOf = memoised((rig: RuntimeRig) => {
	const bySkin = groupBy(rig.attachments(), ({ address }) => address.skin);
	const shapes = new Set(bySkin.get("default")?.map((it) => shapeOf(it, rig)));
	return rig.data.skins.flatMap(({ name, bones, constraints }) => {
		if (name === "default") return [];
		const own = bySkin.get(name) ?? [];
		const shapesBefore = shapes.size;
		for (const it of own) shapes.add(shapeOf(it, rig));
		return {
			name,
			isNovel: shapes.size > shapesBefore || bones.length + constraints.length > 0,
			changesDefault: () =>
				constraints.length > 0 || own.some(({ address }) => rig.findAttachment({ ...address, skin: "default" })),
			claims: () => {
				const moved = rig.constraints.flatMap((it) => (constraints.some((data) => data === it.data) ? it.bones : []));
				return new Set([...own.map(({ address }) => `slot ${address.slot}`), ...moved.map((bone) => `bone ${bone}`)]);
			},
		};
	});
});

/** The same for two attachments in one place that move alike. */
function shapeOf({ attachment, address: { slot, key } }: AddressedAttachment, rig: RuntimeRig): string {
	const kind = rig.kindOf(attachment);
	const movesOthers = kind === "path" || kind === "clipping";
	const numbers = attachment.bones || movesOthers ? Array.from(attachment.vertices ?? []) : [];
	return `${numbers.length} ${numbers.reduce((sum, number) => sum + number, 0)} ${slot.length} ${slot}${key}`;
}
