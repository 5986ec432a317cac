// Places in the small rig that the rules' examples are tried in.

/** The deform keys of "flag", an unweighted mesh of 4 vertices. */
export const FLAG_DEFORM = "/animations/wave/attachments/default/cloth/flag/deform";
/** Those of "sail", a weighted mesh, which the animation is then made to show. */
export const SAIL_DEFORM = "/animations/wave/attachments/default/cloth/sail/deform";
/** The sequence keys of "spark", a region of 4 frames. */
export const SPARK_KEYS = "/animations/wave/attachments/default/fx/spark/sequence";
export const POLE_TIMELINES = "/animations/wave/bones/pole";
export const DRAW_ORDER = "/animations/wave/drawOrder";
export const FLAG = "/skins/0/attachments/cloth/flag";
/** A mesh of 4 vertices with 6 bone influences. */
export const SAIL = "/skins/0/attachments/cloth/sail";
export const SPARK = "/skins/0/attachments/fx/spark";
/** A path of 6 vertices. */
export const RAIL = "/skins/0/attachments/track/rail";
