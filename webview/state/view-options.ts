import * as v from "valibot";
import type { SessionScope } from "./session-scope";
import { toggled } from "./toggled";

const BACKGROUNDS = ["theme", "checkerboard", "black", "white"] as const;

/** The aids that can be drawn with the rig, by their stored names. */
export const AIDS = {
	axes: "Axes",
	grid: "Grid",
	onionSkins: "Onion skins",
	bones: "Bones",
	regions: "Regions",
	hulls: "Mesh hulls",
	triangles: "Mesh triangles",
	vertexNumbers: "Vertex numbers",
	weights: "Bone weights",
	boundingBoxes: "Bounding boxes",
	paths: "Paths",
	clipping: "Clipping",
	points: "Points",
	targets: "Constraint targets",
} as const;

export type Aid = keyof typeof AIDS;

export class ViewOptions {
	readonly background = this.scope.remember("background", "theme", v.picklist(BACKGROUNDS));
	/** Overrides what the atlas says, which older atlases do not say at all. */
	readonly alphaMode = this.scope.remember("alphaMode", "atlas", v.picklist(["atlas", "premultiplied", "straight"]));
	private readonly aids = this.scope.remember("aids", [], v.array(v.string()));

	constructor(private readonly scope: SessionScope) {}

	shows(aid: Aid): boolean {
		return this.aids.value.includes(aid);
	}

	toggle(aid: Aid): void {
		this.aids.value = toggled(this.aids.value, aid);
	}

	nextBackground(): void {
		this.background.value = BACKGROUNDS[BACKGROUNDS.indexOf(this.background.value) + 1] ?? "theme";
	}
}
