/**
 * What the check of a skin or an animation takes from the rest of the setup. A name stands for all that goes by it: for
 * being declared, for a slot's having a dark colour, for an event's having audio, for an attachment's kind, link and
 * sequence, and for the settings of a physics constraint or a slider.
 */
export type Premise = string | typeof SLOT_ORDER | typeof CLIPPED_SLOTS | typeof WEIGHTED_BONES;

/** A bone often has the name of a slot, whose keys do not rest on that bone. */
export function boneNamed(name: string): Premise {
	return `bone ${name}`;
}

/** That each slot keeps its index, and that there are no fewer. */
export const SLOT_ORDER = Symbol("slot order");
/** Which name has which index, since a clip reaches to the slot that it names. */
export const CLIPPED_SLOTS = Symbol("clipped slots");
/** Which indices find a bone, and under which skins that bone is on. */
export const WEIGHTED_BONES = Symbol("weighted bones");
