import * as v from "valibot";
import type { RigSession } from "../../state/rig-session";

export const FORMATS = ["png", "sequence", "sheet", "gif", "webm"] as const;
export type Format = (typeof FORMATS)[number];

export const SIZES = { min: 16, max: 4096 };
const DEFAULT_SIZE = 512;
export const RATES = { min: 1, max: 120 };
/** In world units. */
export const CROP_PLACES = { min: -1e6, max: 1e6 };
export const CROP_SIDES = { min: 1, max: 1e6 };

const FRAMINGS = ["fit", "stage", "crop"] as const;
export type Framing = (typeof FRAMINGS)[number];

const CROP = v.pipe(
	v.object({ left: v.number(), right: v.number(), bottom: v.number(), top: v.number() }),
	v.check(({ left, right, bottom, top }) => right > left && top > bottom),
);

const within = ({ min, max }: typeof SIZES): v.GenericSchema<number> =>
	v.pipe(v.number(), v.minValue(min), v.maxValue(max));

export class ExportSettings {
	readonly format = this.session.remember("exportFormat", "png", v.picklist(FORMATS));
	readonly allAnimations = this.session.remember("exportAll", false, v.boolean());
	/** The longer side, in pixels. */
	readonly size = this.session.remember("exportSize", DEFAULT_SIZE, within(SIZES));
	/** Null until the user chooses: it is then on at the default size, and off at one that was asked for. */
	readonly oneSheetChoice = this.session.remember("exportOneSheet", null, v.nullable(v.boolean()));
	/** Null for the rig's own. */
	readonly frameRate = this.session.remember("exportFrameRate", null, v.nullable(within(RATES)));
	readonly framing = this.session.remember("exportFraming", "fit", v.picklist(FRAMINGS));
	/** Null until a crop is first chosen. It is kept under the other framings. */
	readonly crop = this.session.remember("exportCrop", null, v.nullable(CROP));
	readonly transparent = this.session.remember("exportTransparent", true, v.boolean());
	readonly backdrop = this.session.remember("exportBackdrop", "#ffffff", v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i)));

	constructor(readonly session: RigSession) {}

	get oneSheet(): boolean {
		return this.oneSheetChoice.value ?? this.size.value === DEFAULT_SIZE;
	}
}
