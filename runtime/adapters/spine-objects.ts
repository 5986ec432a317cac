// The parts of spine-core's objects that are the same from 4.0 to 4.3.

import type { PageSampling } from "../frame";

export interface Color {
	readonly r: number;
	readonly g: number;
	readonly b: number;
	a: number;
}

export interface Atlas {
	readonly pages: readonly PageSampling[];
	readonly regions: readonly Region[];
}

export interface Region {
	readonly name: string;
	/** Null for a stand-in. */
	readonly page: PageSampling | null;
}

/** All that an AtlasAttachmentLoader asks of its atlas. */
export interface RegionFinder {
	findRegion(name: string): Region;
}

export interface SkeletonData {
	readonly bones: readonly BoneData[];
	readonly slots: readonly SlotData[];
	readonly skins: readonly Skin[];
	readonly animations: Animation[];
}

export interface BoneData {
	readonly index: number;
	readonly name: string;
	readonly parent: BoneData | null;
	readonly length: number;
}

export interface SlotData {
	readonly index: number;
	readonly name: string;
	readonly boneData: BoneData;
	readonly blendMode: number;
}

export interface Skin {
	readonly name: string;
	/** By slot index, with holes, and then by key. */
	readonly attachments: readonly (Readonly<Record<string, Attachment>> | undefined)[];
}

export interface Attachment {
	readonly name: string;
}

export interface Animation {
	readonly name: string;
	readonly duration: number;
}

export interface TrackEntry {
	trackTime: number;
	animationEnd: number;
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
