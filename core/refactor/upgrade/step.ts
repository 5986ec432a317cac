import type { TextEdit } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";

/** What one version changed about the format, beyond the new names that the format table lists. */
export interface Step {
	/** For people: what the newer version has no exact counterpart for. It is given the rig before any pass. */
	readonly caveats?: (rig: Rig, route: Route) => string[];
	/** Each is given the rig that the last one left. They run before the fields are renamed and the header changes. */
	readonly passes: readonly ((rig: Rig, route: Route) => TextEdit[])[];
}

/** The whole upgrade that a step is part of. */
export interface Route {
	readonly from: FormatVersion;
	readonly to: FormatVersion;
}
