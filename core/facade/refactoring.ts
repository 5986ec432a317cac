import { nextStep, offersAt } from "../refactor/offers";
import { refactor, refactorInStages } from "../refactor/refactor";
import { onRig } from "./rig-analysis";

/** The refactorings that suit a span of the text. */
export const offers = onRig(offersAt);
/** The intent that a partly given one has become, or the next question to ask. */
export const complete = onRig(nextStep);
/** The edits that carry out an intent, with their side effects; or why it is refused. */
export const plan = onRig(refactor);
/** As `plan`, but it yields between its stages, so that a server can answer other requests. */
export const planInStages = onRig(refactorInStages);
