import { CURVE_SLIPS } from "./curve-slips";
import { DEFORM_SLIPS } from "./deform-slips";
import { DELAY_SLIPS } from "./delay-slips";
import { MOTION_SLIPS } from "./motion-slips";
import type { Slip } from "./slip";

export const SLIPS: readonly Slip[] = [...DEFORM_SLIPS, ...MOTION_SLIPS, ...DELAY_SLIPS, ...CURVE_SLIPS];
