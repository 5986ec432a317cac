import { groupBy } from "../base/group-by";
import type { VersionedIntent } from "./picture-intents";
import type { VersionedFix } from "./placed-problem";
import type { AttachmentAddress, SubjectTimeline } from "./subject";
import type { RuntimeVersion } from "./version";

/** The parts of a rig that were asked for and are safe to hand to a runtime. */
export interface Scene {
	readonly version: RuntimeVersion;
	/** For people: why the picture may be wrong, when the runtime that poses it is not of the file's version. */
	readonly versionNotice?: string;
	/** Skeleton JSON. It holds the skins that are needed, and no animations but those that sliders play. */
	readonly setup: string;
	/** The animations that were asked for, each as the JSON of its body. */
	readonly animations: readonly SceneAnimation[];
	/** Every name in the rig, whether or not it was asked for. */
	readonly skinNames: readonly string[];
	readonly animationNames: readonly string[];
	/** The skin to open with when the default skin alone leaves most of the setup pose empty. */
	readonly openingSkin?: string;
	/** Frames a second, for stepping. */
	readonly fps: number;
	/** The first `MOST_LEFT_OUT_LISTED`. */
	readonly leftOut: readonly LeftOut[];
}

export interface SceneAnimation {
	readonly name: string;
	readonly json: string;
	/** The file plays each key's own shear mix, though this version's reader of JSON would hold the first. */
	readonly playsEveryShearMix?: boolean;
	/** Only when asked for. */
	readonly timelines?: readonly TimelineRow[];
}

/** A timeline as a dopesheet shows it. The pointer of key i is the timeline's with "/i" added. */
export interface TimelineRow extends Omit<SubjectTimeline, "keyIndex"> {
	/** The indices of the keys that have an error or a warning. */
	readonly problemKeys: readonly number[];
	/** True when the timeline as a whole has one. */
	readonly broken: boolean;
	/** For a deform: the attachments that it moves, which are its own and the links that inherit from it. */
	readonly deforms?: readonly AttachmentAddress[];
	/** For a sequence: each time at which the frame changes, up to the animation's end. */
	readonly frames?: readonly { readonly time: number; readonly index: number }[];
}

export const MOST_LEFT_OUT_LISTED = 50;

/** A part of the rig that would break a runtime. */
export interface LeftOut {
	readonly pointer: string;
	/** For people: "the deform timeline of cloth / flag". */
	readonly what: string;
	/** The message of the problem behind it. */
	readonly why: string;
}

export interface SceneSelection {
	/** The default skin, and any that these skins or animations depend on, come along unasked. */
	readonly skins: readonly string[];
	/** Names that the rig lacks are passed over. */
	readonly animations: readonly string[];
	/** Whether to list each animation's timelines. */
	readonly timelines?: boolean;
	/** An edit to show as if it had been made. */
	readonly trial?: VersionedIntent;
	/** A fix to show as if it had been applied, in place of `trial`. */
	readonly fix?: VersionedFix;
	/** Where the text gives no scene, take one from the last text that did. */
	readonly orLastGood?: boolean;
}

/** There is no scene when the text is not JSON, or when what is broken cannot be left out. */
export type SceneResult = { readonly scene: Scene } | { readonly refusal: string };

/**
 * The skin to open with, when the default skin alone leaves most slots empty: the first that fills the most of those.
 * `fillers` has, for each slot that should show something, the skins that can fill it.
 */
export function openingSkin(skins: readonly string[], fillers: readonly (readonly string[])[]): string | undefined {
	const empty = fillers.filter((names) => !names.includes("default"));
	if (empty.length * 2 <= fillers.length) return undefined;
	const filled = groupBy(
		empty.flatMap((names) => [...new Set(names)]),
		(name) => name,
	);
	const countOf = (name: string): number => filled.get(name)?.length ?? 0;
	return skins.filter(countOf).toSorted((one, other) => countOf(other) - countOf(one))[0];
}
