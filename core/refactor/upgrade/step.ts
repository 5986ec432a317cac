import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import type { FormatVersion, OldVersion } from "../../protocol/version";
import type { Rig } from "../../rig/rig";

/** What one version changed about the format, beyond the new names that the format table lists. */
export interface Step {
	/** For people: what the newer version has no exact counterpart for. It is given the rig before any pass. */
	readonly caveats?: (rig: Rig, route: Route) => string[];
	/** Each is given the rig that the last one left. They run before the fields are renamed and the header changes. */
	readonly passes: readonly ((rig: Rig, route: Route) => TextEdit[])[];
	/**
	 * Rewrites members of the root that the newer version lacks, new names and all. It is done along with the renaming of
	 * the other fields, which spares a scan of the whole text.
	 */
	readonly atTheRoot?: (rig: Rig) => TextEdit[];
}

/** A step from a version that the format table does not describe. Its passes see the rig read as the oldest format. */
export interface OldStep {
	/** The members that the older version passes over, and that would change the pose in the newer. */
	readonly dormant?: (rig: Rig) => JsonNode[];
	/** It is given the rig after all the old steps, when its skins can be read. */
	readonly caveats: (rig: Rig, route: Route) => string[];
	readonly passes: readonly ((rig: Rig) => TextEdit[])[];
}

/** The whole upgrade that a step is part of. */
export interface Route {
	/** The version that the rig had before `from`, if it was an old one. */
	readonly old?: OldVersion;
	readonly from: FormatVersion;
	readonly to: FormatVersion;
}
