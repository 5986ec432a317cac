import { isBoolean, isNullOr, isNumber, isOneOf } from "../state/guards";
import { remembered } from "../state/remembered";

export const FORMATS = ["png", "sequence", "sheet", "gif", "webm"] as const;
export type Format = (typeof FORMATS)[number];

export const SIZES = { min: 16, max: 4096 };
export const RATES = { min: 1, max: 120 };

function isWithin({ min, max }: { readonly min: number; readonly max: number }): (value: unknown) => value is number {
	return (value): value is number => isNumber(value) && value >= min && value <= max;
}

const isColor = (value: unknown): value is string => typeof value === "string" && /^#[\da-f]{6}$/i.test(value);

export const format = remembered<Format>("exportFormat", "png", isOneOf(FORMATS));
export const allAnimations = remembered("exportAll", false, isBoolean);
/** The longer side, in pixels. */
export const size = remembered("exportSize", 512, isWithin(SIZES));
/** Null for the rig's own. */
export const frameRate = remembered<number | null>("exportFrameRate", null, isNullOr(isWithin(RATES)));
export const framing = remembered<"fit" | "stage">("exportFraming", "fit", isOneOf(["fit", "stage"]));
export const transparent = remembered("exportTransparent", true, isBoolean);
export const backdrop = remembered("exportBackdrop", "#ffffff", isColor);
