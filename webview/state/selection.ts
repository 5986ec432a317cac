import { computed } from "@preact/signals";
import { isListOf, isNullOr, isNumber, isString } from "./guards";
import { perRig, remembered } from "./remembered";

/** Null for the setup pose. */
export const animation = remembered<string | null>("animation", null, isNullOr(isString));

/** The playhead, in seconds. At a key it is the key's time as written. */
export const time = remembered("time", 0, isNumber);

export const playing = perRig(false);

/** The skins that the user put on. Null until the rig's first scene has suggested some. */
export const chosenSkins = remembered<readonly string[] | null>("skins", null, isNullOr(isListOf(isString)));

/** A skin that the cursor led to. It stays on until the cursor leads to another, or the user chooses. */
export const cursorSkin = perRig<string | null>(null);

/** The cursor's skin replaces a single skin, but goes on top of an outfit that the user combined. */
export const shownSkins = computed((): readonly string[] => {
	const chosen = chosenSkins.value ?? [];
	const skin = cursorSkin.value;
	if (skin === null || chosen.includes(skin)) return chosen;
	return chosen.length > 1 ? [...chosen, skin] : [skin];
});

export function chooseSkins(skins: readonly string[]): void {
	cursorSkin.value = null;
	chosenSkins.value = skins;
}
