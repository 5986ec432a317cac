import type { AtlasField } from "./atlas";

/** Of two with one name, the last counts. */
export function fieldOf({ fields }: { readonly fields: readonly AtlasField[] }, name: string): AtlasField | undefined {
	return fields.findLast((field) => field.name.text === name);
}

/** What the values of a field must be. */
export interface FieldShape {
	/** One for each value. */
	readonly names: readonly string[];
	readonly allowed: "integer" | "size" | readonly string[];
}

export const FORMATS = ["Alpha", "Intensity", "LuminanceAlpha", "RGB565", "RGBA4444", "RGB888", "RGBA8888"];

export const FILTERS = [
	"Nearest",
	"Linear",
	"MipMap",
	"MipMapNearestNearest",
	"MipMapLinearNearest",
	"MipMapNearestLinear",
	"MipMapLinearLinear",
];

/** The fields that exports hold. Those with no shape mean nothing to the JavaScript runtimes. */
export const PAGE_FIELDS: ReadonlyMap<string, FieldShape | undefined> = new Map<string, FieldShape | undefined>([
	["size", { names: ["width", "height"], allowed: "size" }],
	["filter", { names: ["for shrinking", "for enlarging"], allowed: FILTERS }],
	["repeat", { names: ["the axes"], allowed: ["none", "x", "y", "xy"] }],
	["pma", { names: ["a switch"], allowed: ["true", "false"] }],
	["format", undefined],
	["scale", undefined],
]);

export const REGION_FIELDS: ReadonlyMap<string, FieldShape | undefined> = new Map<string, FieldShape | undefined>([
	["bounds", { names: ["x", "y", "width", "height"], allowed: "size" }],
	["offsets", { names: ["left", "bottom", "width", "height"], allowed: "integer" }],
	["xy", { names: ["x", "y"], allowed: "size" }],
	["size", { names: ["width", "height"], allowed: "size" }],
	["offset", { names: ["left", "bottom"], allowed: "integer" }],
	["orig", { names: ["width", "height"], allowed: "size" }],
	["rotate", { names: ["an angle"], allowed: ["true", "false", "0", "90", "180", "270"] }],
	["index", { names: ["a frame number"], allowed: "integer" }],
	["split", undefined],
	["pad", undefined],
	["origin", undefined],
]);
