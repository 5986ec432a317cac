/**
 * What the check of a skin or an animation takes from the lists of the setup. A name stands for whether it is declared,
 * as any kind, and for whether a slot of that name has a dark colour.
 */
export type Premise = string | typeof SLOT_ORDER | typeof WEIGHTED_BONES;

/** Which slot has which index. */
export const SLOT_ORDER = Symbol("slot order");
/** Which indices find a bone, and under which skins that bone is on. */
export const WEIGHTED_BONES = Symbol("weighted bones");
