import { clipOf, copyOffers } from "../refactor/copy/clip";
import { pasteOutlook } from "../refactor/copy/paste-animation";
import { nextStep, offersAt } from "../refactor/offers";
import { imagesNeeded as findImagesNeeded, refactor, refactorInStages } from "../refactor/refactor";
import { onRig } from "./rig-analysis";

/** The refactorings that suit a span of the text. */
export const offers = onRig(offersAt);
/** The intent that a partly given one has become, or the next question to ask. */
export const complete = onRig(nextStep);
/** The images that `plan` must be given for an intent, if any. */
export const imagesNeeded = onRig(findImagesNeeded);
/** The edits that carry out an intent, with their side effects; or why it is refused. */
export const plan = onRig(refactor);
/** As `plan`, but it yields between its stages, so that a server can answer other requests. */
export const planInStages = onRig(refactorInStages);
/** What can be copied at a span of the text. */
export const copyable = onRig(copyOffers);
/** The intent that pastes some of a rig's keys into another. */
export const copy = onRig(clipOf);
/** What such an intent would find no counterpart for. */
export const outlookOfPaste = onRig(pasteOutlook);
