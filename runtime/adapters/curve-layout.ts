// CurveTimeline.curves has an entry for each key, and then the points of the Béziers, in the order of their keys.

export const STEPPED = 1;
/** From this on, a key's entry is this plus the index of its first point. */
export const BEZIER = 2;
/** Nine time, value pairs for each channel. */
export const BEZIER_SIZE = 18;
