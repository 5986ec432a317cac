// The parts of spine-core's objects that are the same from 4.0 to 4.3.

import type { RegionLayout } from "../../core/protocol/region-layout";
import type { PageSampling } from "../frame";

export interface Color {
	readonly r: number;
	readonly g: number;
	readonly b: number;
	a: number;
}

export interface Atlas {
	readonly pages: readonly Page[];
	readonly regions: readonly AtlasRegion[];
}

export interface Page extends PageSampling {
	readonly name: string;
	readonly width: number;
	readonly height: number;
}

export type AtlasRegion = Region & RegionLayout;

export interface Region {
	readonly name: string;
	/** Null for a stand-in. */
	readonly page: Page | null;
}

/** All that an AtlasAttachmentLoader asks of its atlas. */
export interface RegionFinder {
	findRegion(name: string): Region;
}

export interface SkeletonData {
	readonly bones: readonly BoneData[];
	readonly slots: readonly SlotData[];
	readonly skins: readonly Skin[];
	readonly events: readonly SpineEvent["data"][];
	readonly animations: Animation[];
	/** From 4.2 on. */
	readonly referenceScale?: number;
	/** 0 or absent when the file does not say. */
	readonly fps?: number;
}

export interface BoneData {
	readonly index: number;
	readonly name: string;
	readonly parent: BoneData | null;
	readonly length: number;
	readonly skinRequired: boolean;
}

export interface SlotData {
	readonly index: number;
	readonly name: string;
	readonly boneData: BoneData;
	readonly attachmentName: string | null;
	readonly blendMode: number;
}

export interface Skin {
	readonly name: string;
	readonly bones: readonly { readonly name: string }[];
	readonly constraints: readonly { readonly name: string }[];
	/** By slot index, with holes, and then by key. */
	readonly attachments: readonly (Readonly<Record<string, Attachment>> | undefined)[];
}

/** Which of the optional fields are there depends on the kind. */
export interface Attachment {
	readonly name: string;
	readonly region?: object | null;
	readonly sequence?: Sequence | null;
	readonly endSlot?: SlotData | null;
	readonly worldVerticesLength?: number;
	/** For each vertex, a count and then that many bone indices. Null when it is not weighted. */
	readonly bones?: ArrayLike<number> | null;
	/** When it is weighted: x, y and weight for each influence. */
	readonly vertices?: ArrayLike<number>;
	readonly regionUVs?: ArrayLike<number>;
	readonly triangles?: ArrayLike<number>;
	readonly constantSpeed?: boolean;
	readonly lengths?: ArrayLike<number>;
	readonly convex?: boolean;
	readonly inverse?: boolean;
}

export interface Sequence {
	readonly regions: readonly (object | null)[];
	readonly digits: number;
}

export interface Animation {
	readonly name: string;
	readonly duration: number;
	readonly timelines: readonly Timeline[];
}

/** Which of the optional fields are there depends on the class. */
export interface Timeline {
	/** `getFrameEntries` numbers for each key, of which the first is its time. */
	readonly frames: ArrayLike<number>;
	getFrameEntries(): number;
	readonly boneIndex?: number;
	readonly slotIndex?: number;
	readonly attachment?: Attachment;
	/** The kind of curve that leaves each key, and then the points of the Béziers. */
	readonly curves?: ArrayLike<number>;
	readonly attachmentNames?: readonly (string | null)[];
	/** For each key, the setup place of each slot that is drawn in turn; null for the setup order. */
	readonly drawOrders?: readonly (readonly number[] | null)[];
	/** The slots of a draw order folder. */
	readonly slots?: readonly number[];
	/** A deform's numbers, for each key. */
	readonly vertices?: readonly ArrayLike<number>[];
	readonly events?: readonly SpineEvent[];
}

export interface SpineEvent {
	readonly data: { readonly name: string; readonly audioPath: string | null };
	readonly time: number;
	readonly intValue: number;
	readonly floatValue: number;
	readonly stringValue: string | null;
	readonly volume: number;
	readonly balance: number;
}

/** A physics constraint. Its state is in its own number and boolean fields. */
export interface PhysicsConstraint {
	readonly data: { readonly step: number };
}

export interface TrackEntry {
	trackTime: number;
	animationEnd: number;
	alpha: number;
	mixTime: number;
	mixDuration: number;
	/** Keys that act once, as a physics reset does, act when they lie between this and `trackTime`. */
	animationLast: number;
}

export interface WorldTransform {
	readonly a: number;
	readonly b: number;
	readonly c: number;
	readonly d: number;
	readonly worldX: number;
	readonly worldY: number;
}

export interface SlotPose {
	readonly color: Color;
	readonly darkColor: Color | null;
	readonly deform: number[];
	getAttachment(): Attachment | null;
	setAttachment(attachment: Attachment | null): void;
}
