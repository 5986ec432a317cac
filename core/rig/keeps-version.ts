import { fittestVersions } from "../format/infer-version";
import { misfitsByVersion } from "./misfits";
import type { Rig } from "./rig";

/** Whether an edited rig is still of its version. Any edit may change one that was inferred, and with it the meaning of everything. */
export function keepsVersion(rig: Rig): boolean {
	if (rig.header.basis !== "inferred") return true;
	const misfits = misfitsByVersion(rig);
	return fittestVersions((version) => misfits[version]).join() === rig.header.formats.join();
}
