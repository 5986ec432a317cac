import { isListOf, isOneOf, isString } from "./guards";
import { remembered } from "./remembered";
import { toggled } from "./toggled";

const BACKGROUNDS = ["theme", "checkerboard", "black", "white"] as const;

export const background = remembered<(typeof BACKGROUNDS)[number]>("background", "theme", isOneOf(BACKGROUNDS));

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

const shownAids = remembered("aids", [], isListOf(isString));

export function isShown(aid: Aid): boolean {
	return shownAids.value.includes(aid);
}

export function toggleAid(aid: Aid): void {
	shownAids.value = toggled(shownAids.value, aid);
}

export function nextBackground(): void {
	background.value = BACKGROUNDS[BACKGROUNDS.indexOf(background.value) + 1] ?? "theme";
}
