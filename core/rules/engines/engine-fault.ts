import type { Outcomes } from "../../format/engine-needs";
import type { EngineFault, Report } from "../rule";

/** The part of a report that says: JavaScript takes this, so the engines in use decide how grave it is. */
export function onlyIn(
	outcomes: Outcomes,
	details?: Omit<EngineFault, "outcomes">,
): Pick<Report, "severity" | "engines"> {
	return { severity: "hint", engines: { outcomes, ...details } };
}
