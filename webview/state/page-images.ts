import { computed, signal } from "@preact/signals";
import type { PageImage } from "../stage/frame-renderer";
import { isOneOf } from "./guards";
import { loadedRig } from "./loaded-rig";
import { remembered } from "./remembered";

const ALPHA_MODES = ["atlas", "premultiplied", "straight"] as const;

/** Overrides what the atlas says, which older atlases do not say at all. */
export const alphaMode = remembered("alphaMode", "atlas", isOneOf(ALPHA_MODES));

/** False without WebGL, and while its context is lost. */
export const canDrawArt = signal(true);

// Each of these changes only when its content does, so that an edit of the rig uploads no texture.
const pages = computed(() => loadedRig.value?.pages);
const samplingText = computed((): string => JSON.stringify(loadedRig.value?.sampling ?? []));

/** The pages as a `FrameRenderer` takes them. */
export const pageImages = computed((): readonly (PageImage | null)[] => {
	const sampling = JSON.parse(samplingText.value);
	return (pages.value ?? []).map(({ image, premultiplied }, index) => {
		const isPremultiplied = alphaMode.value === "atlas" ? premultiplied : alphaMode.value === "premultiplied";
		return image && { image, premultiplied: isPremultiplied, sampling: sampling[index] };
	});
});
