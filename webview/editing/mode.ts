import type { VersionedIntent } from "../../core/protocol/picture-intents";
import { perRig } from "../state/remembered";

/** Nothing in the panel changes the file unless this is on. It is never remembered, so it is always a fresh choice. */
export const editing = perRig(false);

/** What a drag on the stage takes hold of. */
export const stageTarget = perRig<"vertices" | "bones">("vertices");

/** The edit that the picture shows and the text does not have yet. */
export const trial = perRig<VersionedIntent | null>(null);
