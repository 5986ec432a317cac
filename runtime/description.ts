import type { RegionLayout } from "../core/protocol/region-layout";
import type { AttachmentAddress } from "../core/protocol/subject";
import type { AttachmentKind } from "./frame";

/** What is loaded. Of a scene, that is only the skins and animations that were asked for. */
export interface RigDescription {
	readonly fps: number;
	readonly skins: readonly string[];
	readonly animations: readonly { readonly name: string; readonly duration: number }[];
	readonly bones: readonly string[];
	/** In setup order. */
	readonly slots: readonly string[];
	readonly attachments: readonly AttachmentDescription[];
	/** Also those that only some skin turns on. */
	readonly constraintCount: number;
	readonly sliders: readonly { readonly name: string; readonly animation: string; readonly duration: number }[];
	readonly pages: readonly { readonly name: string; readonly width: number; readonly height: number }[];
	readonly regions: readonly RegionDescription[];
}

export interface AttachmentDescription extends AttachmentAddress {
	readonly name: string;
	readonly kind: AttachmentKind;
	/** The regions that it draws, one for each frame of a sequence, whether or not the atlas has them. */
	readonly regions: readonly string[];
}

export interface RegionDescription extends RegionLayout {
	readonly name: string;
	/** An index into `pages`. */
	readonly page: number;
}

export interface TimelineDescription {
	/** The format's own name; for a constraint with several timelines, its kind first: "rotate", "path position". */
	readonly kind: string;
	/** For people: "cloth / flag deform". */
	readonly label: string;
	/** Seconds, each in the fewest digits that give its float32. */
	readonly keyTimes: readonly number[];
	readonly bone?: string;
	readonly slot?: string;
	readonly attachment?: AttachmentAddress;
}

export interface EventKey {
	readonly time: number;
	readonly name: string;
	readonly int: number;
	readonly float: number;
	readonly string: string;
	/** A path within the rig's audio folder. */
	readonly audio: string | null;
	readonly volume: number;
	readonly balance: number;
}

export interface SequenceStrip {
	readonly attachment: AttachmentAddress;
	/** Each lasts until the next. `index` counts from 0. */
	readonly frames: readonly { readonly time: number; readonly index: number; readonly region: string }[];
}

export interface ArtFit {
	/** How many regions the attachments draw, and those of them that the atlas lacks. */
	readonly regionCount: number;
	readonly missing: readonly string[];
	/** As the atlas gives them, or 0 where it does not. */
	readonly pageSizes: readonly { readonly width: number; readonly height: number }[];
}
