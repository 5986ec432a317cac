import { isAtLeast } from "../format/versions";
import type { Intent } from "../protocol/intents";
import type { FormatVersion } from "../protocol/version";
import { bake as bakeRig } from "../refactor/downgrade/bake/bake";
import { planBake as planBakeOf } from "../refactor/downgrade/bake/plan-bake";
import { onRig } from "./rig-analysis";

export { convertAtlas as atlas } from "../atlas/convert-atlas";
export { BAKING_ADVICE } from "../refactor/downgrade/downgrade";

/** The intent that takes a rig to a version, whichever way that lies. */
export const intentFor = onRig(({ version, header }, to: FormatVersion): Intent => {
	// A rig that states no version needs no downgrade to one that its content fits.
	return { kind: isAtLeast(to, version) || header.formats.includes(to) ? "upgrade" : "downgrade", to };
});
/** What a runtime must sample, so that a downgrade need not lose motion. Undefined when there is nothing to bake. */
export const planBake = onRig(planBakeOf);
/** The rig's text, with keys made from the samples of that plan. */
export const bake = onRig(bakeRig);
