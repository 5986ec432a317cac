import { isBoolean, isNullOr, isNumber, isOneOf } from "../../state/guards";
import type { RigSession } from "../../state/rig-session";

export const FORMATS = ["png", "sequence", "sheet", "gif", "webm"] as const;
export type Format = (typeof FORMATS)[number];

export const SIZES = { min: 16, max: 4096 };
export const RATES = { min: 1, max: 120 };

function isWithin({ min, max }: { readonly min: number; readonly max: number }): (value: unknown) => value is number {
	return (value): value is number => isNumber(value) && value >= min && value <= max;
}

const isColor = (value: unknown): value is string => typeof value === "string" && /^#[\da-f]{6}$/i.test(value);

export class ExportSettings {
	readonly format = this.session.remember("exportFormat", "png", isOneOf(FORMATS));
	readonly allAnimations = this.session.remember("exportAll", false, isBoolean);
	/** The longer side, in pixels. */
	readonly size = this.session.remember("exportSize", 512, isWithin(SIZES));
	/** Null for the rig's own. */
	readonly frameRate = this.session.remember("exportFrameRate", null, isNullOr(isWithin(RATES)));
	readonly framing = this.session.remember("exportFraming", "fit", isOneOf(["fit", "stage"]));
	readonly transparent = this.session.remember("exportTransparent", true, isBoolean);
	readonly backdrop = this.session.remember("exportBackdrop", "#ffffff", isColor);

	constructor(readonly session: RigSession) {}
}
