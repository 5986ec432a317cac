import { batch, computed } from "@preact/signals";
import type { AttachmentAddress } from "../../core/protocol/subject";
import type { HeldSlider } from "../../runtime/poser";
import { hasFields, isListOf, isNumber, isString } from "./guards";
import { remembered } from "./remembered";

const isAddress = hasFields<AttachmentAddress>({ skin: isString, slot: isString, key: isString });

export const hiddenSlots = remembered("hiddenSlots", [], isListOf(isString));
export const soloSlots = remembered("soloSlots", [], isListOf(isString));
export const forcedAttachments = remembered("forcedAttachments", [], isListOf(isAddress));
export const heldSliders = remembered(
	"heldSliders",
	[],
	isListOf(hasFields<HeldSlider>({ name: isString, time: isNumber })),
);

const OVERRIDES = [hiddenSlots, soloSlots, forcedAttachments, heldSliders];

export const overrideCount = computed((): number => OVERRIDES.reduce((count, list) => count + list.value.length, 0));

/** Null leaves the slot to the animation. */
export function forceAttachment(slot: string, attachment: AttachmentAddress | null): void {
	const others = forcedAttachments.value.filter((forced) => forced.slot !== slot);
	forcedAttachments.value = attachment ? [...others, { skin: attachment.skin, slot, key: attachment.key }] : others;
}

/** Null leaves the slider to its bone and its keys. */
export function holdSlider(name: string, time: number | null): void {
	const others = heldSliders.value.filter((held) => held.name !== name);
	heldSliders.value = time === null ? others : [...others, { name, time }];
}

export function clearOverrides(): void {
	batch(() => {
		for (const list of OVERRIDES) list.value = [];
	});
}
