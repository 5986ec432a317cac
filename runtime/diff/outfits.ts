import type { AttachmentAddress } from "../../core/protocol/subject";
import type { RigDescription } from "../description";
import type { Frame } from "../frame";
import { packOutfits } from "../playback/pack-outfits";
import { type DiffSide, type Pair, poseBoth } from "./diff-side";

/** The skins to wear together, over the default skin. */
export type Outfit = readonly string[];

export interface Wardrobe {
	/** The first is the default skin alone. */
	readonly outfits: readonly Outfit[];
	readonly havePhysics: Pair<boolean>;
}

/**
 * Covers every skin that both rigs have in few outfits. Skins are worn together when they neither fill the same slot
 * nor constrain the same bone, so a rig with thirty hats, coats and shoes is played about ten times and not thirty.
 */
export async function chooseOutfits(sides: Pair<DiffSide>, rigs: Pair<RigDescription>): Promise<Wardrobe> {
	const setupIn = (skins: readonly string[]): Promise<Pair<Frame>> => poseBoth(sides, { time: 0, skins });
	const bare = await setupIn([]);
	const alwaysOn = new Set(bare.flatMap(({ constraints }) => constraints.map(({ name }) => name)));
	const claims = new Map(sharedSkins(rigs).map((skin) => [skin, new Set<string>()]));
	for (const { skin, slot } of rigs.flatMap(({ attachments }) => attachments)) claims.get(skin)?.add(`slot ${slot}`);

	let havePhysics: Pair<boolean> = [hasPhysics(bare[0]), hasPhysics(bare[1])];
	const mayTurnOnMore = bare.some(({ constraints }, side) => constraints.length !== rigs[side]?.constraintCount);
	for (const [skin, claimed] of mayTurnOnMore ? claims : []) {
		const frames = await setupIn([skin]);
		havePhysics = [havePhysics[0] || hasPhysics(frames[0]), havePhysics[1] || hasPhysics(frames[1])];
		for (const { constraints, bones } of frames) {
			const moved = constraints.flatMap((constraint) => (alwaysOn.has(constraint.name) ? [] : constraint.bones));
			for (const bone of moved) claimed.add(`bone ${bones[bone]?.name}`);
		}
	}
	return { outfits: [[], ...packOutfits(claims)], havePhysics };
}

/** Those that both rigs have, but for the default skin. */
export function sharedSkins([before, after]: Pair<RigDescription>): string[] {
	const known = new Set(before.skins);
	return after.skins.filter((skin) => skin !== "default" && known.has(skin));
}

/** As few sets as will hold all the attachments, with no two of a set in one slot. */
export function oneInEachSlot(attachments: readonly AttachmentAddress[]): AttachmentAddress[][] {
	const sets: AttachmentAddress[][] = [];
	const counts = new Map<string, number>();
	for (const { skin, slot, key } of attachments) {
		const count = counts.get(slot) ?? 0;
		counts.set(slot, count + 1);
		sets[count] ??= [];
		sets[count].push({ skin, slot, key });
	}
	return sets;
}

function hasPhysics({ constraints }: Frame): boolean {
	return constraints.some(({ kind }) => kind === "physics");
}
