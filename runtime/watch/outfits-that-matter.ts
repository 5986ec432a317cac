import { groupBy } from "../../core/base/group-by";
import { memoised } from "../../core/base/memoised";
import type { Animation } from "../adapters/spine-objects";
import { packOutfits } from "../playback/pack-outfits";
import type { RuntimeRig } from "../runtime-rig";

/**
 * Few outfits that show all that an animation can move in a way of its own. A skin matters when it has bones, constraints
 * or weights of its own, when it is the first to fill a slot's key, or when the animation deforms it.
 */
export function outfitsThatMatter(rig: RuntimeRig, animation: Animation | undefined): readonly (readonly string[])[] {
	const deformed = new Set(animation?.timelines.map(({ attachment }) => attachment && rig.addressOf(attachment)?.skin));
	const skins = skinsOf(rig).filter(({ name, isNovel }) => isNovel || deformed.has(name));
	const outfits = packOutfits(new Map(skins.map(({ name, claims }) => [name, claims])));
	const showsDefault = outfits.some((outfit) => skins.every((it) => !it.changesDefault || !outfit.includes(it.name)));
	return showsDefault ? outfits : [[], ...outfits];
}

/** All but the default skin. */
const skinsOf = memoised((rig: RuntimeRig) => {
	const bySkin = groupBy(rig.attachments(), ({ address }) => address.skin);
	const keysIn = (skin: string): string[] =>
		(bySkin.get(skin) ?? []).map(({ address }) => JSON.stringify([address.slot, address.key]));
	const shapesIn = (skin: string): string[] =>
		(bySkin.get(skin) ?? []).map(({ attachment, address: { slot, key } }) => {
			const kind = rig.kindOf(attachment);
			const movesOthers = kind === "path" || kind === "clipping";
			const numbers = attachment.bones || movesOthers ? Array.from(attachment.vertices ?? []) : [];
			return JSON.stringify([slot, key, numbers.length, numbers.reduce((sum, number) => sum + number, 0)]);
		});
	const defaultKeys = new Set(keysIn("default"));
	const shapes = new Set(shapesIn("default"));
	return rig.data.skins.flatMap(({ name, bones, constraints }) => {
		if (name === "default") return [];
		const shapesBefore = shapes.size;
		for (const shape of shapesIn(name)) shapes.add(shape);
		const moved = rig.constraints.flatMap((it) => (constraints.some((own) => own === it.data) ? it.bones : []));
		const slots = (bySkin.get(name) ?? []).map(({ address }) => `slot ${address.slot}`);
		return {
			name,
			isNovel: shapes.size > shapesBefore || bones.length + constraints.length > 0,
			changesDefault: constraints.length > 0 || keysIn(name).some((key) => defaultKeys.has(key)),
			claims: new Set([...slots, ...moved.map((bone) => `bone ${bone}`)]),
		};
	});
});
