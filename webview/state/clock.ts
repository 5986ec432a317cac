import { computed } from "@preact/signals";
import type { Crossfade } from "../../runtime/poser";
import { perRig } from "./remembered";
import { time } from "./selection";

/** When, on the clock, the animation on show last left its start. */
export const lapStart = perRig(0);

/** Seconds that run on through loops, as a game's do. Layers, crossfades and physics all go by it. */
export const clock = computed((): number => lapStart.value + time.value);

/** How the animation on show was come to. It stays after it is over, so that it can be scrubbed. */
export const crossfade = perRig<Crossfade | null>(null);
